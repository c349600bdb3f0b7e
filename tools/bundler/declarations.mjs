// The package's .d.ts files: one beside each entry point, over a tree of what they export and what
// that refers to. The rest of a source file's declarations are internal, and are left out.

import { dirname, join, relative, resolve } from "node:path";
import { cached, filesUnder } from "./files.mjs";
import { entries } from "./scripts.mjs";

/** Maps each source file's path, from the root, to the statements of its declarations. */
function emitAll(ts) {
  const { config } = ts.readConfigFile("web/tsconfig.json", ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, resolve("web"));
  const program = ts.createProgram(
    Object.values(entries).map(({ source }) => source),
    { ...options, noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true },
  );
  const files = new Map();
  program.emit(undefined, (path, text) => {
    const { statements } = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
    files.set(relative(".", path).replace(/\.d\.ts$/, ".ts"), statements);
  });
  return files;
}

const asImport = (path) => path.replace(/^(?!\.)/, "./").replace(/\.ts$/, ".js");

function sourceOf(from, { moduleSpecifier: { text } }) {
  return entries[text]?.source ?? join(dirname(from), text);
}

/** The names in an import's or an export's braces. */
const specifiersOf = (node) => (node.importClause?.namedBindings ?? node.exportClause)?.elements;
const nameOf = (node) => (node.declarationList?.declarations[0] ?? node).name?.text;

/** Maps each file that users can reach to those of its statements and specifiers that they can. */
function reachable(ts, files) {
  const reached = new Map();

  /** With no name, all of the file. */
  function reach(source, name) {
    if (!reached.has(source)) reached.set(source, new Set());
    const isNew = (node) => !reached.get(source).has(node) && reached.get(source).add(node);
    const follow = (node) =>
      void (ts.isIdentifier(node) ? reach(source, node.text) : node.forEachChild(follow));
    const isWanted = (node) => !name || nameOf(node) === name || ts.isModuleDeclaration(node);

    for (const statement of files.get(source)) {
      if (!statement.moduleSpecifier) {
        if (isWanted(statement) && isNew(statement)) follow(statement);
      } else if (specifiersOf(statement)) {
        for (const specifier of specifiersOf(statement).filter(isWanted).filter(isNew)) {
          reach(sourceOf(source, statement), (specifier.propertyName ?? specifier.name).text);
        }
      } else if (isNew(statement)) {
        reach(sourceOf(source, statement));
      }
    }
  }

  for (const { source } of Object.values(entries)) reach(source);
  return reached;
}

function textOf(source, statement, kept) {
  if (!statement.moduleSpecifier) return kept.has(statement) ? statement.getFullText() : "";
  const from = `"${asImport(relative(dirname(source), sourceOf(source, statement)))}"`;
  const specifiers = specifiersOf(statement)?.filter((specifier) => kept.has(specifier));
  if (specifiers?.length === 0) return "";
  const text = statement.getText().replace(statement.moduleSpecifier.getText(), from);
  return `\n${text.replace(/\{.*\}/s, `{ ${specifiers?.map((one) => one.getText()).join(", ")} }`)}`;
}

async function makeDeclarations() {
  const { default: ts } = await import("typescript");
  const files = emitAll(ts);
  const outputs = {};
  for (const [source, kept] of reachable(ts, files)) {
    const texts = files.get(source).map((statement) => textOf(source, statement, kept));
    const target = source.replace(/^web/, "dist/types").replace(/\.ts$/, ".d.ts");
    outputs[target] = `${texts.join("").trim()}\n`;
  }
  for (const { source, name } of Object.values(entries)) {
    const from = asImport(source.replace(/^web/, "types"));
    outputs[`dist/${name}.d.ts`] = `export * from "${from}";\n`;
  }
  return outputs;
}

/** Maps paths under dist/ to their text. */
export function declarations() {
  const inputs = Object.values(entries).flatMap(({ source }) => filesUnder(dirname(source)));
  return cached("declarations", [...inputs, ...filesUnder("tools/bundler")], makeDeclarations);
}
