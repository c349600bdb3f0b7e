/** HTML that shows the scene on somebody else's page. */

import { byId, onClick, setText } from "./dom.ts";
import { describe, handout, type Handout } from "./handout.ts";
import { attempt } from "./notice.ts";
import { copyText, formatScene } from "./sharing.ts";
import type { Stage } from "./stage.ts";
import type { Workbench } from "./workbench.ts";

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function elementFor(stage: Stage, given: Handout): string {
  const { axes, debug } = stage.run.view.options;
  const flags = (axes ? " axes" : "") + (debug ? " debug" : "");
  // Without bounds the element would crop the scene on a narrow page.
  const scene = { ...given.scene, bounds: stage.bounds };
  // With no "<" in it, no label can end the script or open a comment.
  const json = formatScene(scene).replaceAll("<", "\\u003c");
  return [
    `<carom-world role="figure" aria-label="${escaped(given.name)}" interactive="circles"${flags} style="max-width: 100%">`,
    `<script type="application/json">\n${json}</script>`,
    "</carom-world>",
  ].join("\n");
}

function libraryScript(isIncluded: boolean): string {
  if (isIncluded) return `<script>${byId("library", HTMLScriptElement).text}</script>`;
  return `<script src="${new URL("carom.global.js", location.href).href}"></script>`;
}

export function setUpEmbed(bench: Workbench): void {
  const code = byId("embed-code", HTMLTextAreaElement);
  const includes = byId("embed-library", HTMLInputElement);
  let markup = "";
  const show = (): void => {
    code.value = `${markup}\n${libraryScript(includes.checked)}\n`;
    setText("embed-status", `${Math.ceil(new Blob([code.value]).size / 1000)} kB`);
  };
  includes.addEventListener("change", show);
  onClick("embed", () => {
    void attempt("Cannot embed this scene", () => {
      const given = handout(bench);
      markup = elementFor(bench.stage, given);
      setText("embed-what", describe(given));
      show();
      byId("embed-dialog", HTMLDialogElement).showModal();
      byId("embed-copy", HTMLElement).focus();
    });
  });
  onClick("embed-copy", () => {
    void copyText(Promise.resolve(code.value)).then((isCopied) => {
      if (!isCopied) code.select();
      setText("embed-status", isCopied ? "Copied." : "It is selected: copy it from there.");
    });
  });
}
