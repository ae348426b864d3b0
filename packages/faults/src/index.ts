export { faultNamed, faults, variantOf, variantWith } from "./catalogue.js";
export { type Fault, isBefore, RELEASES, type Release, type Symptom } from "./fault.js";
export { faultFolder } from "./folders.js";
export {
  changedSeams,
  compose,
  extend,
  extendedPolicy,
  type Patch,
  policyOf,
  replace,
  type Seam,
  withScheduling,
} from "./patch.js";
