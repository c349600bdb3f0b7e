/** Loads the pictures that circles name, once each. */

import type { World } from "carom";

export type Bitmap = HTMLImageElement | ImageBitmap;

/** Pictures that no circle names any more are kept up to about this many. */
const MAX_UNUSED = 256;

async function load({ href }: URL): Promise<Bitmap> {
  // A worker has no Image. A page's needs no leave from the picture's server, and reads SVG.
  if (typeof Image === "undefined") return createImageBitmap(await (await fetch(href)).blob());
  return new Promise((resolve, reject) => {
    const image = new Image();
    Object.assign(image, { onload: () => resolve(image), onerror: reject, src: href });
  });
}

function resolve(address: string): URL | null {
  try {
    return new URL(address, typeof document === "undefined" ? location.href : document.baseURI);
  } catch {
    return null;
  }
}

class Picture {
  readonly url: URL | null;
  #bitmap: Bitmap | undefined;
  #isRequested = false;

  constructor(address: string) {
    this.url = resolve(address);
  }

  /** Starts the load. Gives nothing until it has come, and never if it fails. */
  request(url: URL): Bitmap | undefined {
    if (!this.#isRequested) {
      this.#isRequested = true;
      load(url).then(
        (bitmap) => (this.#bitmap = bitmap),
        () => undefined,
      );
    }
    return this.#bitmap;
  }
}

const picturesByWorld = new WeakMap<World, Map<string, Picture>>();

/** The pictures of one frame. */
export class Gallery {
  readonly #known: Map<string, Picture>;
  readonly #canLoad: ((url: URL) => boolean) | undefined;
  readonly #wanted = new Map<string, Bitmap | undefined>();

  constructor(world: World, canLoad?: (url: URL) => boolean) {
    this.#known = picturesByWorld.get(world) ?? new Map<string, Picture>();
    picturesByWorld.set(world, this.#known);
    this.#canLoad = canLoad;
  }

  get(address: string): Bitmap | undefined {
    if (this.#wanted.has(address)) return this.#wanted.get(address);
    let picture = this.#known.get(address);
    if (!picture) this.#known.set(address, (picture = new Picture(address)));
    const { url } = picture;
    const isAllowed = url && (!this.#canLoad || this.#canLoad(url));
    const bitmap = isAllowed ? picture.request(url) : undefined;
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
