import { find } from "./dom.js";

const OFFSET = 14;
const tooltip = find(document, "#tooltip");

export function hideTooltip(): void {
  tooltip.hidden = true;
}

/** Shows the lines that `describe` gives for the pointer's place, while it is over `target`. */
export function addTooltip(target: HTMLElement, describe: (event: PointerEvent) => readonly string[]): void {
  target.addEventListener("pointerleave", hideTooltip);
  target.addEventListener("pointermove", (event) => {
    tooltip.textContent = describe(event).join("\n");
    tooltip.hidden = tooltip.textContent === "";
    const beside = (pointer: number, size: number, room: number) =>
      `${pointer + OFFSET + size < room ? pointer + OFFSET : Math.max(0, pointer - OFFSET - size)}px`;
    tooltip.style.left = beside(event.clientX, tooltip.offsetWidth, document.documentElement.clientWidth);
    tooltip.style.top = beside(event.clientY, tooltip.offsetHeight, document.documentElement.clientHeight);
  });
}
