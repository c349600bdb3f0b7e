/** Guesses what a misspelt field was meant to be. */

/** What other engines call a field. */
const synonyms: Readonly<Record<string, string>> = {
  radius: "r",
  mass: "m",
  x: "cx",
  y: "cy",
  closed: "isClosed",
  issensor: "sensor",
  colour: "color",
  bounce: "restitution",
  elasticity: "restitution",
  angularvelocity: "spin",
  rotation: "angle",
  userdata: "data",
  frequency: "hertz",
  stiffness: "hertz",
  damping: "dampingRatio",
  bodya: "a",
  bodyb: "b",
};

/** The fewest letters to add, drop or change. */
function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + (a[i] === b[j] ? 0 : 1)));
    }
    row = next;
  }
  return row[b.length];
}

/** `unknown field "radius", did you mean "r"?` */
export function unknownField(field: string, known: readonly string[], prefix = ""): string {
  const shown = field.slice(0, 40);
  const typed = shown.toLowerCase();
  let guess = known.find((name) => name === synonyms[typed]);
  let nearest = guess ? 0 : Math.min(3, typed.length / 2 + 0.5);
  for (const name of known) {
    const distance = editDistance(typed, name.toLowerCase());
    if (distance < nearest) [guess, nearest] = [name, distance];
  }
  const message = `unknown field ${JSON.stringify(prefix + shown)}`;
  return guess ? `${message}, did you mean "${prefix}${guess}"?` : message;
}
