/** Scenes in and out of the page: files, drops, links and the address bar. */

import type { SavedScene, Scene } from "carom";
import { parseScene } from "carom/scene";
import { byId, onClick } from "./dom.ts";
import { MAX_FILE_BYTES } from "./limits.ts";
import { LINK_PREFIX, readLink, writeLink } from "./link.ts";
import { attempt, showNews } from "./notice.ts";
import type { Exhibit } from "./scenes/exhibit.ts";
import { exhibits } from "./scenes/index.ts";
import type { Stage } from "./stage.ts";

/** Long enough for any browser to have begun the download. */
const DOWNLOAD_MILLISECONDS = 60_000;

function brought(title: string, scene: Scene): Exhibit {
  return { slug: "", title, caption: "Reset brings it back as it was opened.", scene: () => scene };
}

/** JSON with one setting or shape a line, for people to read and edit. */
function formatScene(scene: SavedScene): string {
  const lines = Object.entries(scene).map(([name, value]: [string, unknown]) => {
    if (!Array.isArray(value) || value.length === 0) return `  "${name}": ${JSON.stringify(value)}`;
    const shapes = value.map((shape) => `    ${JSON.stringify(shape)}`);
    return `  "${name}": [\n${shapes.join(",\n")}\n  ]`;
  });
  return `{\n${lines.join(",\n")}\n}\n`;
}

function save(stage: Stage): void {
  const file = new Blob([formatScene(stage.snapshot())], { type: "application/json" });
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(file);
  anchor.download = `carom-${stage.run.exhibit.slug || "scene"}.json`;
  anchor.click();
  setTimeout(() => {
    URL.revokeObjectURL(anchor.href);
  }, DOWNLOAD_MILLISECONDS);
}

function openFile(stage: Stage, file: File | undefined): void {
  if (!file) return;
  void attempt(`Cannot open ${file.name}`, async () => {
    if (file.size > MAX_FILE_BYTES) {
      throw new RangeError(`the page takes files of up to ${MAX_FILE_BYTES / 2 ** 20} MB`);
    }
    await stage.open(brought(file.name, parseScene(await file.arrayBuffer())));
    history.replaceState(null, "", location.href.split("#")[0]);
  });
}

async function copyLink(stage: Stage): Promise<void> {
  history.replaceState(null, "", await writeLink(JSON.stringify(stage.snapshot())));
  try {
    await navigator.clipboard.writeText(location.href);
    showNews("Link copied. It holds the scene as it is now.");
  } catch {
    showNews("The link is in the address bar: copy it from there.");
  }
}

/** Opens the scene that the address holds or names, if it does. */
export function openAddress(stage: Stage): Promise<void> {
  const { hash } = location;
  return attempt("Cannot open this link", async () => {
    const named = exhibits.find(({ slug }) => hash === `#${slug}`);
    if (named) await stage.open(named);
    else if (hash.startsWith(LINK_PREFIX)) {
      await stage.open(brought("A shared scene", parseScene(await readLink(hash))));
    } else if (hash) throw new Error(`there is no scene called “${hash.slice(1)}”`);
  });
}

function acceptDrops(stage: Stage): void {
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
    event.preventDefault();
    showTarget(false);
    openFile(stage, event.dataTransfer?.files[0]);
  });
}

export function setUpSharing(stage: Stage): void {
  const picker = byId("file", HTMLInputElement);
  picker.addEventListener("change", () => {
    openFile(stage, picker.files?.[0]);
    // Or choosing the same file again, once it is mended, would be no change.
    picker.value = "";
  });
  onClick("open", () => {
    picker.click();
  });
  onClick("save", () => {
    void attempt("Cannot save", () => {
      save(stage);
    });
  });
  onClick("link", () => void attempt("Cannot make a link", () => copyLink(stage)));
  addEventListener("hashchange", () => void openAddress(stage));
  acceptDrops(stage);
}
