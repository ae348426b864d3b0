import { addDiv } from "./dom.js";
import { hideTooltip } from "./tooltip.js";
import { clamped, type Range } from "./viewport.js";

/** A drag shorter than this many pixels in one direction keeps all that is on show in that direction. */
const LEAST_BOX = 16;
/** A press that moves less than this is a click. */
const LEAST_PAN = 4;

export interface Drag {
  move(event: PointerEvent): void;
  /** `isCancelled` if the browser took the gesture over, as to scroll the page. */
  end?(isCancelled: boolean): void;
}

export function onDrag(plot: HTMLElement, start: (first: PointerEvent) => Drag): void {
  plot.addEventListener("pointerdown", (first) => {
    if (first.button !== 0) return;
    const drag = start(first);
    const listening = new AbortController();
    const { signal } = listening;
    const end = (isCancelled: boolean) => (): void => {
      listening.abort();
      drag.end?.(isCancelled);
    };
    plot.setPointerCapture(first.pointerId);
    plot.addEventListener("pointermove", (event) => event.pointerId === first.pointerId && drag.move(event), {
      signal,
    });
    plot.addEventListener("pointerup", end(false), { signal });
    plot.addEventListener("lostpointercapture", end(true), { signal });
  });
}

function shares(from: number, to: number, origin: number, size: number): Range {
  const share = (pixel: number) => clamped((pixel - origin) / size, [0, 1]);
  if (Math.abs(share(to) - share(from)) * size < LEAST_BOX) return [0, 1];
  return [share(Math.min(from, to)), share(Math.max(from, to))];
}

/** Draws a box, and at the end reports it as shares of the plot's width and height. */
export function selection(
  plot: HTMLElement,
  first: PointerEvent,
  selected: (across: Range, down: Range) => void,
): Drag {
  const { left, top, width, height } = plot.getBoundingClientRect();
  let box: { element: HTMLElement; across: Range; down: Range } | undefined;
  return {
    move(event) {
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
    },
    end(isCancelled) {
      box?.element.remove();
      if (box && !isCancelled) selected(box.across, box.down);
    },
  };
}

/** Reports how far the pointer is from where it began, as shares of the plot's width and height. */
export function pan(
  plot: HTMLElement,
  first: PointerEvent,
  moved: (across: number, down: number) => void,
): Drag {
  let hasBegun = false;
  return {
    move({ clientX, clientY }) {
      const [across, down] = [clientX - first.clientX, clientY - first.clientY];
      hasBegun ||= Math.hypot(across, down) >= LEAST_PAN;
      if (hasBegun) moved(across / plot.clientWidth, down / plot.clientHeight);
    },
  };
}
