/** Markup that is safe to send as it is. Anything else that goes into a page is escaped. */
export class Html {
  constructor(readonly markup: string) {}
}

type Part = Html | string | number | undefined | readonly Part[];

function markupOf(part: Part): string {
  if (part === undefined) return "";
  if (part instanceof Html) return part.markup;
  if (typeof part === "object") return part.map(markupOf).join("");
  return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function html(template: TemplateStringsArray, ...parts: readonly Part[]): Html {
  return new Html(template.map((literal, index) => literal + markupOf(parts[index])).join(""));
}
