/** Reads a number as people type it, in any country and on any keyboard. */

const FULL_WIDTH_SHIFT = 0xfee0;
/** The code point of 0 in the Arabic, Persian and Devanagari digits. */
const ZEROS = [0x660, 0x6f0, 0x966];
const POWER_OF_TEN = / ?(?:e|[×x*·] ?10 ?\^) ?([+-]?\d+)$/;

/** Text that is no number. Its message goes after the name of what was typed in. */
export class NumberError extends Error {}

/** Not NFKC, which would make 102 of 10². */
function inAscii(text: string): string {
  return text
    .replace(/[！-～]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) - FULL_WIDTH_SHIFT))
    .replace(/\p{Nd}/gu, (digit) => {
      const values = ZEROS.map((zero) => digit.charCodeAt(0) - zero);
      return String(values.find((value) => value >= 0 && value < 10) ?? digit);
    })
    .replace(/[\p{Pd}−ー]/gu, "-")
    .replace(/[。٫]/g, ".")
    .replace(/、/g, ",")
    .replace(/[’٬]/g, "'")
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** Digits with any marks between thousands, and a decimal point or comma, in JavaScript's form. */
function plainDecimal(text: string): string | undefined {
  if (/^[1-9]\d{0,2},\d{3}$/.test(text)) {
    const [whole, decimal] = ["", "."].map((mark) => Number(text.replace(",", mark)));
    throw new NumberError(`could be ${whole} or ${decimal}: type one of those`);
  }
  const match =
    /^(?<whole>\d*)(?:[.,] ?(?<part>[\d ]*))?$/.exec(text) ??
    /^(?<whole>[1-9]\d{0,2}([ ',.])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](?<part>[\d ]*))?$/.exec(text);
  if (!match?.groups || !/\d/.test(text)) return undefined;
  const { whole, part = "" } = match.groups;
  return `${whole.replace(/\D/g, "")}.${part.replaceAll(" ", "")}`;
}

function valueOf(text: string): number {
  const sign = text.startsWith("-") ? "-" : "";
  const size = text.replace(/^[+-] ?/, "");
  const [digits, power = "0"] = size.split(POWER_OF_TEN);
  const decimal = plainDecimal(digits);
  return decimal === undefined ? NaN : Number(`${sign}${decimal}e${power}`);
}

/** Gives `undefined` for an empty box. A fraction will do, and so will the bits of a mask. */
export function readNumber(typed: string): number | undefined {
  const text = inAscii(typed).toLowerCase();
  if (text === "") return undefined;
  if (/^(0x[\da-f]+|0b[01]+)$/.test(text)) return Number(text);
  const [above, below = 1, ...rest] = text.split(/ ?\/ ?/).map(valueOf);
  if (rest.length === 0 && Number.isFinite(above / below)) return above / below;
  throw new NumberError(`must be a number, got “${typed.trim()}”`);
}

/** Two numbers. Where a semicolon or a space parts them, a comma is a decimal one. */
export function readPoint(line: string): { x: number; y: number } {
  const text = inAscii(line).replace(/^\((.*)\)$/, "$1");
  const parts = [/;/, / ?, /, / ,/, / /, /,/]
    .map((mark) => text.split(mark))
    .find(({ length }) => length === 2);
  const [x, y] = (parts ?? []).map(readNumber);
  if (x !== undefined && y !== undefined) return { x, y };
  throw new NumberError(`must have “x, y” on each line, got “${line.trim()}”`);
}
