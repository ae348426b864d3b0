import { expect, test } from "vitest";
import { open, PHONE } from "./browser.js";
import { rounds, smallHang, timelinesPage } from "./pages.js";

const named = (page) => page.locator("#tooltip:visible").textContent();
const ticks = (page) => page.locator(".axis span").allTextContents();

async function pointIn(page, across, down) {
  const { x, y, width, height } = await page.locator(".plot").boundingBox();
  return { x: x + across * width, y: y + down * height };
}

async function tap(page, across, down) {
  const { x, y } = await pointIn(page, across, down);
  await page.touchscreen.tap(x, y);
}

test("a tap names a task, and a tap elsewhere puts the name away", async () => {
  const page = await open("tap", timelinesPage(smallHang()), PHONE);
  await tap(page, 0.45, 0.75);
  expect(await named(page)).toContain("Partition 2 of stage 1.0");
  await page.locator("h1").tap();
  expect(await page.locator("#tooltip").isVisible()).toBe(false);
  await page.locator(".marker").first().tap();
  expect(await named(page)).toBe("executor e2 lost (step 4)");
});

test("a finger magnifies a span by dragging, or the tapped task by a button", async () => {
  const page = await open("touch-zoom", timelinesPage(rounds(4, 400)), PHONE);
  const whole = await ticks(page);
  const device = await page.context().newCDPSession(page);
  for (const [type, across] of [["touchStart", 0.5], ["touchMove", 0.6], ["touchMove", 0.7], ["touchEnd"]]) {
    const touchPoints = across ? [await pointIn(page, across, 0.5)] : [];
    // A finger that lifts at speed starts a fling, and Chromium spends the next tap on stopping it.
    if (type === "touchEnd") await page.waitForTimeout(200);
    await device.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await expect.poll(() => ticks(page)).toEqual(["6 s", "7 s"]);
  await page.getByRole("button", { name: "Show all" }).click();
  expect(await ticks(page)).toEqual(whole);

  const tapShowsName = () => tap(page, 0.3, 0.1).then(() => page.locator("#tooltip").isVisible());
  await expect.poll(tapShowsName, { interval: 600, timeout: 10_000 }).toBe(true);
  const task = await named(page);
  for (let times = 0; times < 4; times++) await page.getByRole("button", { name: "Magnify" }).click();
  expect((await page.locator(".cursor").boundingBox()).width).toBeGreaterThan(40);
  await tap(page, 0.5, 0.1);
  expect(await named(page)).toBe(task);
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
  await after("Escape");
  expect(await ticks(page)).toEqual(whole);
});
