import { expect, test } from "vitest";
import { openCommand, PHONE } from "./browser.js";

const COMMAND =
  "bench --quick --workload executor-loss,submit --variant baseline,fix-finished-partitions,fix-pending-tasks";

test.each([
  ["desktop", {}],
  ["phone", PHONE],
])("the bench report opens with what each fix cures or saves (%s)", async (name, options) => {
  const page = await openCommand(`bench-${name}`, COMMAND.split(" "), options);
  const screen = page.viewportSize();
  const section = (heading) => page.locator("section", { has: page.locator("h2", { hasText: heading }) });
  expect(await page.locator("h2").first().innerText()).toBe("What each fix cures or saves");
  for (const effect of [
    /cures the hang in executor-loss\s*That workload loses an executor/,
    /makes submit [\d,.]+x faster/,
  ]) {
    const { x, y, width, height } = await page.locator("td.good", { hasText: effect }).boundingBox();
    expect([x + width <= screen.width, y + height <= screen.height]).toEqual([true, true]);
  }

  const otherFix = section("Outcome").locator("tr", { hasText: "fix-pending-tasks" });
  expect(await otherFix.innerText()).toContain("hung");
  expect(await otherFix.locator(".bad").count()).toBe(0);
  expect(await section("Workloads").innerText()).toMatch(
    /submit\s.*until its first task has launched.*spark-13279/s,
  );
});
