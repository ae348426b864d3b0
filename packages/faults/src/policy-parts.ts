import { extensionOf } from "./patch.js";
import { type RollbackRule, rulesOf } from "./rollback/rule-list.js";

/** The functions that a policy is built from: its rollback rules, or the policy that it extends and the wrapper. */
export function partsOf(policy: unknown): readonly unknown[] {
  const rules = rulesOf(policy as RollbackRule);
  if (rules[0] !== policy) return rules.flatMap(partsOf);
  const extension = extensionOf(policy);
  return extension ? [...partsOf(extension.before), extension.around] : [policy];
}
