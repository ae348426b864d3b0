import { type Html, html } from "./html.js";

/** The prefix keeps a heading from taking an id that the page's script looks for. */
export const sectionId = (heading: string): string => `section-${heading.replace(/\s/g, "-")}`;

export const linkTo = (heading: string): Html => html`<a href="#${sectionId(heading)}">${heading}</a>`;
