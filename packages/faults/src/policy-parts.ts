import { extensionOf } from "./patch.js";
import { type RollbackRule, rulesOf } from "./rollback/rule-list.js";

/** What a policy was put together from: its rollback rules, or the policy that it extends and the extension. */
export function partsOf(policy: unknown): readonly unknown[] {
  const rules = rulesOf(policy as RollbackRule);
  if (rules[0] !== policy) return rules.flatMap(partsOf);
  const extension = extensionOf(policy);
  return extension ? [...partsOf(extension.before), extension.around] : [policy];
}
