import { expect, test } from "vitest";
import { drag, open, openCommand, PHONE, paintedShare, pointAt, swipe, ticks, tooltipAt } from "./browser.js";
import { rounds, timelinesPage } from "./pages.js";

const button = (page, name, plot = 0) => page.getByRole("button", { name }).nth(plot);

test.each([
  ["desktop", {}, 0],
  ["lower", {}, 1],
  ["phone", PHONE, 0],
])("+ stays under the pointer, and never gives an empty plot (%s)", async (name, options, plot) => {
  const page = await openCommand(`plus-${name}`, ["run", "incident-1000"], options);
  await button(page, "Magnify", plot).scrollIntoViewIfNeeded();
  const place = await button(page, "Magnify", plot).boundingBox();
  const whole = await ticks(page);
  for (let press = 0; press < 6; press++) {
    await page.mouse.click(place.x + place.width / 2, place.y + place.height / 2);
    expect(await button(page, "Magnify", plot).boundingBox()).toEqual(place);
    expect(await paintedShare(page, plot)).toBeGreaterThan(0.01);
  }
  expect(await ticks(page)).not.toEqual(whole);
});

test("+ magnifies what is in view, wherever the last click was", async () => {
  const page = await open("plus-view", timelinesPage(rounds(4, 400)));
  await drag(page, [0.6, 0.5], [0.8, 0.5]);
  await page.locator(".plot").click({ position: { x: 20, y: 10 } });
  expect(await page.locator(".cursor").isVisible()).toBe(true);
  const middle = await tooltipAt(page, 0.5, 0.1);
  await button(page, "Magnify").click();
  await button(page, "Magnify").click();
  expect(await tooltipAt(page, 0.5, 0.1)).toBe(middle);
});

test("− keeps the focus once it has shown all", async () => {
  const page = await open("minus", timelinesPage(rounds(4, 400)));
  await button(page, "Magnify").click();
  await button(page, "Zoom out").focus();
  await page.keyboard.press("Enter");
  await expect.poll(() => button(page, "Zoom out").isDisabled()).toBe(true);
  await page.screenshot();
  expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe("Zoom out");
});

test("a mouse drags a magnified plot both ways, and draws a box with Shift", async () => {
  const page = await open("pan-mouse", timelinesPage(rounds(40, 4000)));
  await drag(page, [0.4, 0.4], [0.6, 0.6]);
  const task = await tooltipAt(page, 0.72, 0.7);
  await drag(page, [0.72, 0.7], [0.22, 0.2]);
  expect(await tooltipAt(page, 0.22, 0.2)).toBe(task);
  expect(await tooltipAt(page, 0.72, 0.7)).not.toBe(task);

  await page.keyboard.down("Shift");
  await drag(page, [0.17, 0.2], [0.27, 0.2]);
  expect(await tooltipAt(page, 0.5, 0.2)).toBe(task);
  await pointAt(page, 0.5, 0.5);
  expect(await page.locator(".selection").count()).toBe(0);
});

test("a finger drags a magnified plot both ways", async () => {
  const page = await open("pan-finger", timelinesPage(rounds(40, 4000)), PHONE);
  for (let press = 0; press < 3; press++) await button(page, "Magnify").click();
  const task = await tooltipAt(page, 0.8, 0.73);
  await swipe(page, [0.8, 0.73], [0.5, 0.5], [0.3, 0.23]);
  await expect.poll(() => tooltipAt(page, 0.3, 0.23)).toBe(task);
  expect(await tooltipAt(page, 0.8, 0.73)).not.toBe(task);
});
