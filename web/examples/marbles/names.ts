/** Reads a list of names as it was meant, whether it was typed or pasted. */

export const MAX_MARBLES = 100;

/** A comma may be part of a name, and a stop may not. */
const [COMMAS, STOPS] = [",،", "\\t;；؛、，"];
const END = `[${COMMAS}${STOPS}\\n]`;
const QUOTED = `"((?:[^"]|"")*)"|[“„«「‘']([^\\n]*?)[”“»」’']`;
/** A cell, bare or wholly in quotes, and the mark that ends it. */
const CELL = new RegExp(` *(?:(?:${QUOTED}) *|(.*?))(${END})`, "gy");
const BULLET = /^ *(?:\d+[.)]|[-–*•]) +/gm;
const SUFFIX = /^(?:[JS]r|I{2,3}|IV|Ph\.?D)\.?$/;

/** What stands between two stops, cut at its commas. */
interface Field {
  parts: string[];
  hasQuotes: boolean;
  end: string;
}

/** Throws a message that is fit to show. */
export function readNames(text: string): string[] {
  const rows = rowsOf(text);
  const fields = rows.flat().filter(({ parts }) => parts.some(Boolean));
  // One run of commas is a list, and so is one that breaks its line after a comma.
  const isList = fields.length === 1 || fields.some(({ parts }) => parts.at(-1) === "");
  const names = (
    isTable(rows) ? rows.map(nameOfRow) : fields.flatMap((field) => namesOf(field, isList))
  ).filter(Boolean);
  if (names.length < 2) throw new RangeError("Type at least two names");
  if (names.length > MAX_MARBLES) {
    throw new RangeError(`There is room for ${MAX_MARBLES} names, and these are ${names.length}`);
  }
  return names;
}

/** Numbers the second and later of a name, so that it is clear which of them has won. */
export function tellApart(names: string[]): string[] {
  const taken = new Set(names);
  return names.map((name, index) => {
    if (names.indexOf(name) === index) return name;
    let number = 2;
    while (taken.has(`${name} (${number})`)) number++;
    taken.add(`${name} (${number})`);
    return `${name} (${number})`;
  });
}

function rowsOf(text: string): Field[][] {
  const plain = text
    .normalize()
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, "\n")
    .replace(/[\u200b\ufeff]/g, "")
    .replace(/[^\S\t\n]/g, " ")
    .replace(BULLET, "");
  const rows: Field[][] = [];
  let [row, parts, hasQuotes]: [Field[], string[], boolean] = [[], [], false];
  for (const [, straight, curly, bare, end] of `${plain}\n`.matchAll(CELL)) {
    parts.push((straight?.replaceAll('""', '"') ?? curly ?? bare).replace(/\s+/g, " ").trim());
    hasQuotes ||= bare === undefined;
    if (COMMAS.includes(end)) continue;
    row.push({ parts, hasQuotes, end });
    [parts, hasQuotes] = [[], false];
    if (end !== "\n") continue;
    if (row.some((field) => field.parts.some(Boolean))) rows.push(row);
    row = [];
  }
  return rows;
}

/** Columns from a spreadsheet, such as first and last names: even rows, and more down than across. */
function isTable(rows: Field[][]): boolean {
  const columns = rows[0]?.length ?? 0;
  const isEven = (row: Field[]): boolean =>
    row.length === columns && row.slice(0, -1).every(({ end }) => end === "\t");
  return columns > 1 && rows.length > columns && rows.every(isEven);
}

function nameOfRow(row: Field[]): string {
  const cells = row.map(({ parts }) => parts.join(", "));
  return cells.filter(Boolean).join(" ");
}

/** Among other names, one comma is that of "Smith, John". More of them make a list. */
function namesOf({ parts, hasQuotes }: Field, isList: boolean): string[] {
  const names: string[] = [];
  for (const part of parts) {
    // "III" belongs to the name before it, except in a list of numerals.
    const isSuffix = SUFFIX.test(part) && /[^IVX]/.test(names.at(-1) ?? "");
    names.push(isSuffix ? `${names.pop()}, ${part}` : part);
  }
  return isList || hasQuotes || names.length > 2 ? names : [names.join(", ")];
}
