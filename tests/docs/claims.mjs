// What a snippet says of its own statements, in `// => value` and `// throws: text` comments.

const rest = Symbol.for("further fields");

function matches(actual, expected) {
  if (typeof expected === "number" && typeof actual === "number") {
    return actual === expected || Math.abs(actual - expected) <= 1e-9 * (Math.abs(expected) || 1);
  }
  if (Object(expected) !== expected || Object(actual) !== actual) return actual === expected;
  const keys = Object.keys(expected);
  const hasNoMore = expected[rest] || Object.keys(actual).length === keys.length;
  return hasNoMore && keys.every((key) => matches(actual[key], expected[key]));
}

export const claims = {
  equal(source, actual, expected) {
    if (!matches(actual, expected)) throw new Error(`${source} gave ${JSON.stringify(actual)}`);
  },
  throws(source, error, text) {
    if (!error?.message.includes(text)) throw new Error(`${source} threw ${error ?? "nothing"}`);
  },
};

function checkFor(statement, kind, claim) {
  const source = JSON.stringify(statement);
  if (kind === "throws:") {
    const attempt = `let error; try { ${statement}; } catch (thrown) { error = thrown; }`;
    return `{ ${attempt} claims.throws(${source}, error, ${JSON.stringify(claim)}); }`;
  }
  const expected = claim.replace(/(\.\.\.|…)\s*\}/g, `[Symbol.for("${rest.description}")]: true }`);
  const name = /^(?:const|let) (\w+) =/.exec(statement)?.[1];
  return `${name ? `${statement};` : ""} claims.equal(${source}, ${name ?? statement}, ${expected});`;
}

/** The code with each claim turned into a call of the global `claims`. */
export function withChecks(code) {
  return code.replace(/^.*\/\/ (?:=>|throws:).*$/gm, (line) => {
    const parts = /^\s*(\S.*?);\s*\/\/ (=>|throws:) (.+)$/.exec(line);
    if (!parts) throw new Error(`a claim must follow a whole statement on its line: ${line}`);
    return checkFor(...parts.slice(1));
  });
}
