/** Loads the pictures that circles name, once each. */

import type { World } from "carom";
import type { DrawOptions } from "./options.ts";
import type { Context2D } from "./pen.ts";

export type Bitmap = HTMLImageElement | ImageBitmap;

/** Pictures that no circle names any more are kept up to about this many. */
const MAX_UNUSED = 256;
/** Of an address in a message: a data URL may be megabytes long. */
const MAX_QUOTED = 200;

type PictureOptions = Pick<DrawOptions, "canLoadImage" | "onImageError">;

/** A page's `Image` needs no leave from the picture's server, and reads SVG. */
function loadInPage({ href }: URL): Promise<Bitmap> {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error("it could not be fetched, or is not a picture"));
    image.src = href;
  });
}

async function loadInWorker(url: URL): Promise<Bitmap> {
  const response = await fetch(url).catch(() => {
    const isForeign = url.protocol.startsWith("http") && url.origin !== location.origin;
    const hint = isForeign ? "; in a worker, one from another origin needs CORS" : "";
    throw new Error(`it could not be fetched${hint}`);
  });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const blob = await response.blob();
  return createImageBitmap(blob).catch(() => {
    throw new Error(
      blob.type.startsWith("image/svg")
        ? "this browser reads no SVG in a worker; use a PNG or a WebP, or draw in the page"
        : "it is not a picture that this browser reads in a worker",
    );
  });
}

async function load(url: URL | null): Promise<Bitmap> {
  if (!url) throw new Error(`it is not a URL, by itself or relative to ${baseAddress()}`);
  return typeof Image === "undefined" ? loadInWorker(url) : loadInPage(url);
}

function baseAddress(): string {
  return typeof document === "undefined" ? location.href : document.baseURI;
}

function resolve(address: string): URL | null {
  try {
    return new URL(address, baseAddress());
  } catch {
    return null;
  }
}

function warn({ message }: Error): void {
  console.warn(message);
}

const watchers = new WeakMap<Context2D, () => void>();

/** Tells whenever a picture comes that a frame on this context lacked. `null` ends that. */
export function watchPictures(context: Context2D, onArrival: (() => void) | null): void {
  if (onArrival) watchers.set(context, onArrival);
  else watchers.delete(context);
}

class Picture {
  readonly url: URL | null;
  readonly #address: string;
  readonly #askers = new WeakSet<Context2D>();
  #loading: Promise<Bitmap> | undefined;
  #bitmap: Bitmap | undefined;

  constructor(address: string) {
    this.url = resolve(address);
    this.#address = address;
  }

  /** Starts the load, and gives nothing until it has come. Each canvas hears of a failure once. */
  request(context: Context2D, { onImageError = warn }: PictureOptions): Bitmap | undefined {
    if (this.#bitmap || this.#askers.has(context)) return this.#bitmap;
    this.#askers.add(context);
    this.#loading ??= load(this.url);
    this.#loading.then(
      (bitmap) => {
        this.#bitmap = bitmap;
        watchers.get(context)?.();
      },
      ({ message }: Error) => {
        const name = JSON.stringify(this.#address.slice(0, MAX_QUOTED));
        onImageError(new Error(`draw: cannot show the image ${name}: ${message}`), this.#address);
      },
    );
    return undefined;
  }
}

const picturesByWorld = new WeakMap<World, Map<string, Picture>>();

/** The pictures of one frame. */
export class Gallery {
  readonly #context: Context2D;
  readonly #known: Map<string, Picture>;
  readonly #options: PictureOptions;
  readonly #wanted = new Map<string, Bitmap | undefined>();

  constructor(context: Context2D, world: World, options: PictureOptions) {
    this.#context = context;
    this.#known = picturesByWorld.get(world) ?? new Map<string, Picture>();
    picturesByWorld.set(world, this.#known);
    this.#options = options;
  }

  get(address: string): Bitmap | undefined {
    if (this.#wanted.has(address)) return this.#wanted.get(address);
    let picture = this.#known.get(address);
    if (!picture) this.#known.set(address, (picture = new Picture(address)));
    const { canLoadImage } = this.#options;
    const isBarred = picture.url && canLoadImage && !canLoadImage(picture.url);
    const bitmap = isBarred ? undefined : picture.request(this.#context, this.#options);
    this.#wanted.set(address, bitmap);
    return bitmap;
  }

  close(): void {
    if (this.#known.size <= this.#wanted.size + MAX_UNUSED) return;
    for (const address of this.#known.keys()) {
      if (!this.#wanted.has(address)) this.#known.delete(address);
    }
  }
}
