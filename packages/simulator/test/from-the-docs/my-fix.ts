export { patched as default } from "@stagelab/variants";
