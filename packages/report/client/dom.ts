export function find<E extends HTMLElement = HTMLElement>(parent: ParentNode, selector: string): E {
  return parent.querySelector(selector) as E;
}

/** Appends a div whose `place` is given in pixels. */
export function addDiv(parent: Element, className: string, place: Record<string, number> = {}): HTMLElement {
  const div = parent.appendChild(document.createElement("div"));
  div.className = className;
  for (const [property, pixels] of Object.entries(place)) div.style.setProperty(property, `${pixels}px`);
  return div;
}
