export { faultNamed, faults, variantOf, variantWith } from "./catalogue.js";
export {
  type Fault,
  fixesOf,
  hasFix,
  isBefore,
  nearestFix,
  RELEASES,
  type Release,
  type Symptom,
} from "./fault.js";
export { faultFolder, sourcePath } from "./folders.js";
export {
  changedSeams,
  compose,
  extend,
  type Patch,
  policyOf,
  replace,
  type Seam,
  withScheduling,
} from "./patch.js";
export { partsOf } from "./policy-parts.js";
export { restartOnSubmitAfterChecksum, rollBackOnChecksum } from "./rollback/checksum-rules.js";
export { ROLLBACK_RULES } from "./rollback/releases.js";
export { addRule, changeRules, type RollbackRule, rollBackBy, rulesOf } from "./rollback/rule-list.js";
export * from "./rollback/rules.js";
export { abortIfResultsAreIn, cannotRollBack, succeedingStages } from "./rollback/stages.js";
export { rollBackSucceedingStages } from "./rollback/unified-rule.js";
