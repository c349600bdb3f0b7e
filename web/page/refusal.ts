/** Puts the reason why a value was refused in the words of the page, and not those of the API. */

import { messageOf } from "./notice.ts";
import { NumberError } from "./read-number.ts";

export function refusalOf(error: unknown, label: string, typed: string): string {
  const message = messageOf(error);
  if (error instanceof NumberError) return `${label} ${message}.`;
  const cause = message.replace(/^(set|configure): /, "");
  // The engine may have been given other units, or the other sign, so its value is not quoted.
  const rule = /^\S+ (must be .*), got /.exec(cause)?.[1];
  if (rule) return messageOf(`${label} ${rule}, got ${typed.trim().replaceAll("\n", "; ")}.`);
  if (cause.startsWith('the "tutorial" solver')) {
    return `${label}: the tutorial solver cannot honour this. Choose another under Solver.`;
  }
  return `${label}: ${cause}.`;
}
