export * from "./checksum-rules.js";
export * from "./releases.js";
export * from "./rule-list.js";
export * from "./rules.js";
export * from "./stages.js";
export * from "./unified-rule.js";
