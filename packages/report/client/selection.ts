import { addDiv } from "./dom.js";
import { hideTooltip } from "./tooltip.js";
import type { Range } from "./viewport.js";

/** A drag shorter than this many pixels in one direction keeps all that is on show in that direction. */
const LEAST_DRAG = 16;

function shares(from: number, to: number, origin: number, size: number): Range {
  const share = (pixel: number) => Math.min(Math.max((pixel - origin) / size, 0), 1);
  if (Math.abs(share(to) - share(from)) * size < LEAST_DRAG) return [0, 1];
  return [share(Math.min(from, to)), share(Math.max(from, to))];
}

/** Lets the user drag a box, and reports it as shares of the plot's width and height. */
export function onSelection(plot: HTMLElement, selected: (across: Range, down: Range) => void): void {
  plot.addEventListener("pointerdown", (first) => {
    if (first.button !== 0) return;
    const { left, top, width, height } = plot.getBoundingClientRect();
    const drag = new AbortController();
    const listen = (type: "pointermove" | "pointerup" | "lostpointercapture", listener: typeof follow) =>
      plot.addEventListener(type, listener, { signal: drag.signal });
    let box: { element: HTMLElement; across: Range; down: Range } | undefined;

    function follow(event: PointerEvent): void {
      const across = shares(first.clientX, event.clientX, left, width);
      // A finger that moves up or down scrolls the page.
      const down: Range =
        first.pointerType === "touch" ? [0, 1] : shares(first.clientY, event.clientY, top, height);
      box?.element.remove();
      box = undefined;
      if (across[1] - across[0] === 1 && down[1] - down[0] === 1) return;
      const element = addDiv(plot, "selection", {
        left: across[0] * width,
        width: (across[1] - across[0]) * width,
        top: down[0] * height,
        height: (down[1] - down[0]) * height,
      });
      box = { element, across, down };
      hideTooltip();
    }

    plot.setPointerCapture(first.pointerId);
    listen("pointermove", follow);
    listen("pointerup", () => box && selected(box.across, box.down));
    listen("lostpointercapture", () => {
      box?.element.remove();
      drag.abort();
    });
  });
}
