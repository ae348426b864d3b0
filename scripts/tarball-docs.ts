// A package's README links to the manual in docs/, which is outside its folder. Its tarball carries those pages.
import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { ROOT } from "./workspace.js";

const RELATIVE_LINK = /(!?)\[([^\]]*)\]\((?![a-z]+:|#)([^)#]+)(#[^)]*)?\)/g;
const PATH_AS_CODE = /`([\w.-]+\/[\w./-]*)`/g;

const read = (path: string): string => readFileSync(join(ROOT, path), "utf8");
const linkedPaths = (text: string): string[] =>
  [...text.matchAll(RELATIVE_LINK)].map((link) => link[3] as string);

/** `placeOf` says where a linked file is in the tarball. A link to one that has no place becomes its text. */
function relinked(source: string, place: string, placeOf: (path: string) => string | undefined): string {
  return read(source).replace(RELATIVE_LINK, (_, image: string, text: string, path: string, anchor = "") => {
    const target = placeOf(posix.join(source, "..", path));
    if (target === undefined) return text;
    return `${image}[${text}](${posix.relative(posix.dirname(place), target)}${anchor})`;
  });
}

/** The README of the package's tarball, and the pages of the manual that it links to, by their paths there. */
export function tarballDocs(folder: string): Map<string, string> {
  const readme = `${folder}/README.md`;
  const pages = linkedPaths(read(readme))
    .map((path) => posix.join(folder, path))
    .filter((path) => path.startsWith("docs/") && path.endsWith(".md"));
  const carried = (path: string) => (path === readme ? "README.md" : pages.find((page) => page === path));
  const inPackage = (path: string) =>
    path.startsWith(`${folder}/`) ? posix.relative(folder, path) : carried(path);
  return new Map([
    ["README.md", relinked(readme, "README.md", inPackage)],
    ...pages.map((page) => [page, relinked(page, page, carried)] as const),
  ]);
}

/** What a README points at and its tarball lacks: the target of a link, or a path of the repository shown as code. */
export function missingTargets(readme: string, folder: string, tarballFiles: readonly string[]): string[] {
  const inRepository = (path: string) => [folder, "."].some((base) => existsSync(join(ROOT, base, path)));
  const named = [...readme.matchAll(PATH_AS_CODE)].map((match) => match[1] as string).filter(inRepository);
  const isCarried = (path: string) =>
    tarballFiles.some((file) => `${file}/`.startsWith(posix.join(path, "/")));
  return [...linkedPaths(readme), ...named].filter((path) => !isCarried(path));
}
