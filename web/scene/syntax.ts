/** From text to plain values. */

/*! Includes json5: MIT licence, Copyright (c) 2012-2018 Aseem Kishore, and others. */
import parseJson5 from "json5/lib/parse.js";
import type { Decoded } from "./decode.ts";

const MAX_DEPTH = 64;

function placeOf(text: string, index: number): string {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < index; at = text.indexOf("\n", at + 1)) line++;
  return `line ${line}`;
}

/** The index just past the comment or string that starts at `start`. */
function endOf(text: string, start: number): number {
  if (text[start] === "/") {
    const close = text[start + 1] === "*" ? "*/" : "\n";
    const at = text.indexOf(close, start + 2);
    return at < 0 ? text.length : at + close.length;
  }
  let at = start + 1;
  while (at < text.length && text[at] !== text[start] && text[at] !== "\n") {
    at += text[at] === "\\" ? 2 : 1;
  }
  return at + 1;
}

/** The name that a key stands for, whether it is bare, quoted or escaped. */
function nameOf(key: string): string {
  if (!key.includes("\\")) return /^["']/.test(key) ? key.slice(1, -1) : key;
  try {
    return Object.keys(parseJson5<object>(`{${key}:0}`))[0];
  } catch {
    return key;
  }
}

/**
 * Looks for what the parsers let pass: deep nesting, which is refused before memory is spent on
 * it, and what they would misread in silence. That is given back, as bad syntax is reported first.
 */
function survey({ text, isLossy }: Decoded): Error | undefined {
  const keysAtDepth: Set<string>[] = [];
  let doubt: Error | undefined;
  let [wordStart, wordEnd] = [0, 0];
  const suspect = (what: string): void => {
    doubt ??= new SyntaxError(`${placeOf(text, wordStart)}: ${what}`);
  };

  for (let at = 0, next = 1; at < text.length; at = next++) {
    const character = text[at];
    if (character === "{" || character === "[") {
      if (keysAtDepth.push(new Set()) > MAX_DEPTH) {
        throw new RangeError(`${placeOf(text, at)}: nested more than ${MAX_DEPTH} deep`);
      }
    } else if (character === "}" || character === "]") {
      keysAtDepth.pop();
    } else if (character === ":") {
      const name = nameOf(text.slice(wordStart, wordEnd).trim());
      const keys = keysAtDepth.at(-1);
      if (keys?.has(name)) suspect(`${JSON.stringify(name)} is given twice`);
      keys?.add(name);
      wordStart = wordEnd;
    } else if (character === "/") {
      next = endOf(text, at);
    } else if (character === '"' || character === "'") {
      [wordStart, wordEnd] = [at, (next = endOf(text, at))];
      if (isLossy && text.slice(at, next).includes("\uFFFD")) {
        suspect("some text is not in UTF-8 or UTF-16: save the scene as UTF-8");
      }
    } else if (character > " " && character !== ",") {
      if (at !== wordEnd) wordStart = at;
      wordEnd = next;
    }
  }
  return doubt;
}

function explain(error: unknown): SyntaxError {
  const { message, lineNumber, columnNumber } = error as Record<string, string>;
  const cause = message.includes("end of input")
    ? "the text ends too soon: it is cut short, or a bracket or quote is not closed"
    : message.replace(/^JSON5: invalid (.*) at \d+:\d+$/s, "unexpected $1");
  return new SyntaxError(`line ${lineNumber}, column ${columnNumber}: ${cause}`);
}

function parse(text: string): unknown {
  try {
    // Many times as fast, and all that a saved scene needs.
    return JSON.parse(text);
  } catch {
    try {
      return parseJson5(text);
    } catch (error) {
      throw explain(error);
    }
  }
}

/** A scene copied out of a manual or a chat may bring its Markdown fence. The lines stay in place. */
function withoutFence(text: string): string {
  const trimmed = text.trimEnd();
  const isFenced = trimmed.endsWith("\n```") && /^\s*```\w*\n/.test(trimmed);
  return isFenced ? trimmed.slice(0, -3).replace(/```\w*/, "") : text;
}

export function parseText({ text, isLossy }: Decoded): unknown {
  const decoded = { text: withoutFence(text), isLossy };
  if (!/\S/.test(decoded.text)) throw new SyntaxError("the file is empty");
  const doubt = survey(decoded);
  const value = parse(decoded.text);
  if (doubt) throw doubt;
  return value;
}
