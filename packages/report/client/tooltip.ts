import { find, moveTo } from "./dom.js";

const OFFSET = 14;
const tooltip = find(document, "#tooltip");

export function hideTooltip(): void {
  tooltip.hidden = true;
}

/** Shows lines beside a point of the window. */
function showTooltip(lines: readonly string[], x: number, y: number): void {
  tooltip.textContent = lines.join("\n");
  tooltip.hidden = lines.length === 0;
  const beside = (point: number, size: number, room: number): number =>
    point + OFFSET + size < room ? point + OFFSET : Math.max(0, point - OFFSET - size);
  const { clientWidth, clientHeight } = document.documentElement;
  moveTo(tooltip, {
    left: scrollX + beside(x, tooltip.offsetWidth, clientWidth),
    top: scrollY + beside(y, tooltip.offsetHeight, clientHeight),
  });
}

export function showTooltipBelow(element: HTMLElement, lines: readonly string[]): void {
  const { left, bottom } = element.getBoundingClientRect();
  showTooltip(lines, Math.max(left, 0), bottom - OFFSET / 2);
}

/** Shows the lines that `describe` gives for a place in `target`, while a mouse is there or after a tap. */
export function addTooltip(target: HTMLElement, describe: (event: MouseEvent) => readonly string[]): void {
  const show = (event: MouseEvent): void => showTooltip(describe(event), event.clientX, event.clientY);
  target.addEventListener("pointermove", (event) => event.pointerType !== "touch" && show(event));
  target.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && hideTooltip());
  target.addEventListener("click", show);
  target.addEventListener("blur", hideTooltip);
}

addEventListener("keydown", ({ key }) => key === "Escape" && hideTooltip());
addEventListener("pointerdown", (event) => event.pointerType === "touch" && hideTooltip());
