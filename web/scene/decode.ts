/** From bytes to text. */

import { bytesOf, tagOf } from "../api/checks.ts";

const MAX_MEGABYTES = 256;

export interface Decoded {
  /** With no byte-order mark, and each line ended by "\n". */
  text: string;
  /** Whether some bytes meant nothing in the file's encoding, and stand as U+FFFD. */
  isLossy: boolean;
}

function checkSize(size: number): void {
  if (size > MAX_MEGABYTES * 2 ** 20) {
    throw new RangeError(`a scene may be up to ${MAX_MEGABYTES} MB, and this one is larger`);
  }
}

/** A scene starts with an ASCII character, so UTF-16 without its mark shows by a zero byte. */
function encodingOf([first, second, third, fourth]: Uint8Array): string {
  if ((first === 0 && second === 0) || (third === 0 && fourth === 0)) {
    throw new SyntaxError("this is not text in UTF-8 or UTF-16: save the scene as UTF-8");
  }
  if ((first === 0xff && second === 0xfe) || second === 0) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || first === 0) return "utf-16be";
  return "utf-8";
}

function tidy(text: string): string {
  return text.replace(/^\uFEFF+/, "").replace(/\r\n?/g, "\n");
}

export function decode(source: unknown): Decoded {
  if (typeof source === "string") {
    checkSize(source.length);
    return { text: tidy(source), isLossy: false };
  }
  const bytes = bytesOf(source);
  if (!bytes) {
    throw new TypeError(`parseScene: the scene must be text or bytes, got ${tagOf(source)}`);
  }
  checkSize(bytes.length);
  const encoding = encodingOf(bytes);
  try {
    return { text: tidy(new TextDecoder(encoding, { fatal: true }).decode(bytes)), isLossy: false };
  } catch {
    return { text: tidy(new TextDecoder(encoding).decode(bytes)), isLossy: true };
  }
}
