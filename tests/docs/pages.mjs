// The manual's pages, each split into its prose and its fenced blocks.

import { readdirSync, readFileSync } from "node:fs";
import { root } from "../support/browser.mjs";

const fence = /^( *)```(.*)\n([^]*?)^\1```$/gm;

const paths = ["", "docs/"].flatMap((folder) =>
  readdirSync(root + folder).map((name) => folder + name),
);

export const pages = paths
  .filter((path) => path.endsWith(".md"))
  .map((path) => {
    const text = readFileSync(root + path, "utf8");
    const blocks = [...text.matchAll(fence)].map(({ 2: language, 3: code, index }) => ({
      place: `${path}:${text.slice(0, index).split("\n").length}`,
      language,
      code,
    }));
    return { path, prose: text.replace(fence, ""), blocks };
  });
