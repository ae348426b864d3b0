export * from "./library.js";
export { loadVariant } from "./load-variant.js";
