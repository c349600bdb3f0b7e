/** Scenes in and out of the page: files, drops and links. */

import type { SavedScene } from "carom";
import { openAddress } from "./address.ts";
import { byId, download, onClick } from "./dom.ts";
import { describe, handout, type Handout, setUpHandout } from "./handout.ts";
import { addressWith } from "./keeping.ts";
import { parseScene } from "./library.ts";
import { MAX_FILE_BYTES } from "./limits.ts";
import { writeLink } from "./link.ts";
import { attempt, showNews } from "./notice.ts";
import { brought, sceneFileName, titleOfFile } from "./project.ts";
import type { Workbench } from "./workbench.ts";

/** JSON with one setting or shape a line, for people to read and edit. */
export function formatScene(scene: SavedScene): string {
  const lines = Object.entries(scene).map(([name, value]: [string, unknown]) => {
    if (!Array.isArray(value)) return `  "${name}": ${JSON.stringify(value)}`;
    const shapes = value.map((shape) => `    ${JSON.stringify(shape)}`);
    return `  "${name}": [\n${shapes.join(",\n")}\n  ]`;
  });
  return `{\n${lines.join(",\n")}\n}\n`;
}

function save(bench: Workbench, given: Handout): void {
  const [{ unkept }, name] = [bench.stage.run.project, sceneFileName(given.name)];
  download(name, "application/json", formatScene(given.scene));
  if (unkept && !given.isPresent) unkept.isInFile = true;
  showNews(`“${name}” holds ${describe(given)}.`);
}

function openFile(bench: Workbench, file: File | undefined): void {
  if (!file) return;
  void attempt(`Cannot open ${file.name}`, async () => {
    if (file.size > MAX_FILE_BYTES) {
      throw new RangeError(`the page takes files of up to ${MAX_FILE_BYTES / 2 ** 20} MB`);
    }
    const project = brought(titleOfFile(file.name), parseScene(await file.arrayBuffer()));
    await bench.open(project);
    if (bench.stage.run.project !== project) return;
    // No address can open a file again, so it joins the visitor's own scenes.
    bench.keep(true);
    if (!project.unkept) return;
    project.unkept.isInFile = true;
    showNews(`It is open, but is not kept: ${project.unkept.cause}.`);
  });
}

/** Gives whether it worked. Safari refuses a write after an `await`, so this hands it a promise. */
export async function copyText(text: Promise<string>): Promise<boolean> {
  const type = "text/plain";
  const asBlob = async (): Promise<Blob> => new Blob([await text], { type });
  try {
    await navigator.clipboard.write([new ClipboardItem({ [type]: asBlob() })]);
    return true;
  } catch {
    return false;
  }
}

async function copyLink(bench: Workbench): Promise<void> {
  const given = handout(bench);
  const link = writeLink(JSON.stringify(given.scene), given.name).then(addressWith);
  const [address, isCopied] = await Promise.all([link, copyText(link)]);
  if (!isCopied) history.replaceState(null, "", address);
  showNews(
    isCopied
      ? `Link copied. It holds ${describe(given)}.`
      : "The link is in the address bar: copy it from there.",
  );
}

function acceptDrops(bench: Workbench): void {
  const showTarget = (isShown: boolean): void => {
    document.body.classList.toggle("dropping", isShown);
  };
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    showTarget(true);
  });
  addEventListener("dragleave", ({ relatedTarget }) => {
    if (!relatedTarget) showTarget(false);
  });
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    showTarget(false);
    openFile(bench, event.dataTransfer.files[0]);
  });
}

export function setUpSharing(bench: Workbench): void {
  setUpHandout(bench);
  const picker = byId("file", HTMLInputElement);
  picker.addEventListener("change", () => {
    openFile(bench, picker.files?.[0]);
    // Or choosing the same file again, once it is mended, would be no change.
    picker.value = "";
  });
  onClick("open", () => picker.click());
  onClick("save", () => void attempt("Cannot save", () => save(bench, handout(bench))));
  onClick(
    "save-set-up",
    () => void attempt("Cannot save", () => save(bench, handout(bench, false))),
  );
  onClick("link", () => void attempt("Cannot make a link", () => copyLink(bench)));
  addEventListener("hashchange", () => void openAddress(bench));
  acceptDrops(bench);
}
