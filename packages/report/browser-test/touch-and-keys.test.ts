import { expect, test } from "vitest";
import { open, PHONE, swipe, ticks } from "./browser.js";
import { rounds, smallHang, timelinesPage } from "./pages.js";

const named = (page) => page.locator("#tooltip:visible").textContent();

async function tap(page, across, down) {
  const { x, y, width, height } = await page.locator(".plot").boundingBox();
  await page.touchscreen.tap(x + across * width, y + down * height);
}

test("a tap names a task, and a tap elsewhere puts the name away", async () => {
  const page = await open("tap", timelinesPage(smallHang()), PHONE);
  await tap(page, 0.45, 0.58);
  expect(await named(page)).toContain("Partition 2 of stage 1.0");
  await page.locator("h1").tap();
  expect(await page.locator("#tooltip").isVisible()).toBe(false);
  await page.locator(".marker").first().tap();
  expect(await named(page)).toBe("executor e2 lost (step 4)");
});

test("a finger magnifies a span by dragging", async () => {
  const page = await open("touch-zoom", timelinesPage(rounds(4, 400)), PHONE);
  const whole = await ticks(page);
  await swipe(page, [0.5, 0.5], [0.6, 0.5], [0.7, 0.5]);
  await expect.poll(() => ticks(page)).toEqual(["6 s", "7 s"]);
  await page.getByRole("button", { name: "Show all" }).click();
  expect(await ticks(page)).toEqual(whole);
});

test("Escape closes the tooltip of a marker, and of a task", async () => {
  const page = await open("escape", timelinesPage(smallHang()));
  for (const show of [
    () => page.locator(".marker").first().focus(),
    () => page.locator(".marker").last().hover(),
    () => page.locator(".plot").press("ArrowRight"),
  ]) {
    await show();
    expect(await page.locator("#tooltip").isVisible()).toBe(true);
    await page.keyboard.press("Escape");
    expect(await page.locator("#tooltip").isVisible()).toBe(false);
  }
});

test("Tab and the arrow keys name each task, and + magnifies about it", async () => {
  const page = await open("keys", timelinesPage(rounds(200, 20_000)));
  const after = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    return named(page);
  };
  const whole = await ticks(page);
  expect(await after("Tab")).toContain("Partition 0 ");
  expect(await after("ArrowRight", "ArrowRight")).toContain("Partition 400 ");
  expect(await after("ArrowDown", "ArrowDown", "ArrowUp")).toContain("Partition 401 ");
  expect(await after("+", "+", "+", "+")).toContain("Partition 401 ");
  const cursor = await page.locator(".cursor").boundingBox();
  expect([cursor.width > 100, cursor.height > 14]).toEqual([true, true]);
  // The view follows a task that is out of sight.
  expect(await after("End")).toContain("Partition 19999 ");
  expect(await ticks(page)).toContain("10 s");
  await page.keyboard.press("Escape");
  expect(await ticks(page)).toEqual(whole);
});
