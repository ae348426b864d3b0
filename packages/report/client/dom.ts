export function find<E extends HTMLElement = HTMLElement>(parent: ParentNode, selector: string): E {
  return parent.querySelector(selector) as E;
}

/** Appends a div at a `place`, in which a number is in pixels. */
export function addDiv(
  parent: Element,
  className: string,
  place: Record<string, number | string> = {},
): HTMLElement {
  const div = parent.appendChild(document.createElement("div"));
  div.className = className;
  moveTo(div, place);
  return div;
}

export function moveTo(element: HTMLElement, place: Record<string, number | string>): void {
  for (const [property, length] of Object.entries(place))
    element.style.setProperty(property, typeof length === "number" ? `${length}px` : length);
}
