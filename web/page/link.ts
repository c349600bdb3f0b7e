/**
 * A scene's JSON as the fragment of an address: "#scene=" and then zlib's deflate in URL-safe
 * base64. Zlib's checksum catches a link that was cut short or altered on its way. "&name=" and the
 * scene's name may follow.
 */

export const LINK_PREFIX = "#scene=";

/** Half of the longest address that Chromium will open. */
const MAX_LINK_LENGTH = 2 ** 20;
/** Deflate can expand a thousandfold, so unpacking stops here. */
const MAX_UNPACKED_BYTES = 4 * 2 ** 20;
/** Fed in such pieces, the unpacker cannot run far past the limit before it is stopped. */
const PIECE_BYTES = 1024;

function damaged(): Error {
  return new Error("it is damaged or cut short");
}

function toBase64(bytes: Uint8Array): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  if (!/^[\w-]+$/.test(text) || text.length % 4 === 1) throw damaged();
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}

function inPieces(bytes: Uint8Array<ArrayBuffer>): ReadableStream<BufferSource> {
  let at = 0;
  return new ReadableStream({
    pull(controller): void {
      if (at < bytes.length) controller.enqueue(bytes.slice(at, (at += PIECE_BYTES)));
      else controller.close();
    },
  });
}

export async function writeLink(json: string, name: string): Promise<string> {
  const text = new Blob([json]);
  if (text.size <= MAX_UNPACKED_BYTES) {
    const packed = new Response(text.stream().pipeThrough(new CompressionStream("deflate")));
    const scene = toBase64(new Uint8Array(await packed.arrayBuffer()));
    const link = `#${String(new URLSearchParams({ scene, name }))}`;
    if (link.length <= MAX_LINK_LENGTH) return link;
  }
  throw new Error("this scene is too large for one; save it as a file");
}

/** It is empty if the link has none. */
export function nameInLink(fragment: string): string {
  return new URLSearchParams(fragment).get("name") ?? "";
}

/** Gives the bytes of the scene's text, for `parseScene`. */
export async function readLink(fragment: string): Promise<ArrayBuffer> {
  if (fragment.length > MAX_LINK_LENGTH) throw new Error("it is too long");
  const packed = inPieces(fromBase64(fragment.slice(LINK_PREFIX.length).split("&")[0]));
  const reader = packed.pipeThrough(new DecompressionStream("deflate")).getReader();
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0; size <= MAX_UNPACKED_BYTES;) {
    const { done, value } = await reader.read().catch(() => Promise.reject(damaged()));
    if (done) return new Blob(pieces).arrayBuffer();
    pieces.push(value);
    size += value.length;
  }
  await reader.cancel().catch(() => undefined);
  throw new Error(`it unpacks to more than ${MAX_UNPACKED_BYTES / 2 ** 20} MB`);
}
