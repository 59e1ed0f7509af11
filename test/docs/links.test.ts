import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { CHECKOUT } from "../support/cli.ts";
import { PAGES, readPage } from "./pages.ts";

const withoutCodeBlocks = (page: string) => readPage(page).replaceAll(/^```[^]*?^```/gm, "");

/** As GitHub makes them from headings. */
function anchorsOf(page: string): string[] {
  const headings = withoutCodeBlocks(page).match(/(?<=^#+ ).*/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function relativeLinksOf(page: string): string[] {
  const targets = withoutCodeBlocks(page).match(/(?<=\]\()[^)\s]+(?=\))/g) ?? [];
  return targets.filter((target) => !/^\w+:/.test(target));
}

function resolves(page: string, link: string): boolean {
  const [path, anchor] = link.split("#");
  const target = path ? posix.join(posix.dirname(page), path) : page;
  return existsSync(join(CHECKOUT, target)) && (anchor === undefined || anchorsOf(target).includes(anchor));
}

test("every relative link and anchor resolves", () => {
  const links = PAGES.flatMap((page) => relativeLinksOf(page).map((link) => ({ page, link })));
  expect(links).toContainEqual({ page: "README.md", link: "docs/dags.md" });
  expect(links.filter(({ page, link }) => !resolves(page, link))).toEqual([]);
});

test("the README links to every page of the manual", () => {
  const manual = PAGES.filter((page) => page.startsWith("docs/"));
  expect(relativeLinksOf("README.md")).toEqual(expect.arrayContaining(manual));
});
