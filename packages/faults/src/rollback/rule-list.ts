import type { DagPort, Rollback } from "@stagelab/scheduler";
import { extend, type Patch, replace } from "../patch.js";

/** One of the rules from which Spark built its guard against mixed outputs. It returns the hooks that it needs. */
export type RollbackRule = (dag: DagPort) => Rollback;

const lists = new WeakMap<RollbackRule, readonly RollbackRule[]>();

/** The rules behind a `rollback` policy. Any policy that is not a list counts as one rule. */
export const rulesOf = (policy: RollbackRule): readonly RollbackRule[] => lists.get(policy) ?? [policy];

/** A later rule in the list acts first. Where a hook gives an answer, the first rule to answer decides. */
function combined(rules: readonly RollbackRule[]): RollbackRule {
  const policy: RollbackRule = (dag) => {
    const all = rules.map((rule) => rule(dag)).reverse();
    const tell = (hook: (rule: Rollback) => void): void => all.forEach(hook);
    function ask<Answer>(hook: (rule: Rollback) => Answer | undefined): Answer | undefined {
      let answer: Answer | undefined;
      for (const rule of all) answer ??= hook(rule);
      return answer;
    }
    return {
      fetchFailed: (failure) => tell((rule) => rule.fetchFailed?.(failure)),
      // A rule may abort the stage's last job, and then no attempt follows.
      beforeAttempt: (stage, job) => tell((rule) => stage.isGone || rule.beforeAttempt?.(stage, job)),
      standsInForRetry: (attempt) => ask((rule) => rule.standsInForRetry?.(attempt)),
      admitsResult: (attempt, partition) => ask((rule) => rule.admitsResult?.(attempt, partition)),
      judgeOutput: (...output) => ask((rule) => rule.judgeOutput?.(...output)),
      outputRegistered: (...output) => tell((rule) => rule.outputRegistered?.(...output)),
      released: (stage) => tell((rule) => rule.released?.(stage)),
    };
  };
  lists.set(policy, rules);
  return policy;
}

/** A patch that puts exactly these rules at the `rollback` seam. */
export const rollBackBy = (rules: readonly RollbackRule[]): Patch => replace({ rollback: combined(rules) });

/** A patch that edits the variant's list of rules. */
export const changeRules = (change: (rules: readonly RollbackRule[]) => readonly RollbackRule[]): Patch =>
  extend("rollback", (before) => combined([...new Set(change(rulesOf(before)))]));

/** A patch that adds a rule at the end of the variant's list, unless the list has it. */
export const addRule = (rule: RollbackRule): Patch => changeRules((rules) => [...rules, rule]);
