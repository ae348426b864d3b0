import type { DagPort, Rollback } from "@stagelab/scheduler";
import { extend, type Patch, replace } from "../patch.js";

/** One of the rules that keep a job from mixing two runs of a random stage. It returns only the hooks that it needs. */
export type RollbackRule = (dag: DagPort) => Rollback;

const lists = new WeakMap<RollbackRule, readonly RollbackRule[]>();

/** The rules behind a `rollback` policy. Any policy that is not a list counts as one rule. */
export const rulesOf = (policy: RollbackRule): readonly RollbackRule[] => lists.get(policy) ?? [policy];

/** Joins rules into one policy. Hooks run from the last rule to the first, and the first defined answer wins. */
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
      // If a rule aborts the stage's last job, there will be no attempt, so the remaining rules are skipped.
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
