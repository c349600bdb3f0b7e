// The arguments of tools/bench.

import { parseArgs } from "node:util";
import { peers, targets } from "./peers.mjs";
import { workloads } from "./workloads.mjs";

const sections = {
  comparison: "Carom beside its peers, with what each did to the physics",
  budgets: "size, start-up and memory",
  queries: "small queries among 1,000 and 100,000 circles",
  piles: "how well pile-5k comes to rest, with several seeds",
  jams: "three scenes that stall event-driven engines",
  games: "the cost of clone and of a paddle",
  scale: "growth to a million circles, and the evenness of frames",
  cliffs: "scenes that break a simple grid",
  drawing: "draw, in Chromium",
  native: "the Google Benchmark cases, and wasm's time over theirs",
};

export const usage = `usage: tools/bench [SECTION | WORKLOAD | PEER]... [--only TEXT] [--rounds N] [--write]

With no name: the comparison with Box2D, and the budgets.

${Object.entries({ ...sections, all: "every section, with every peer" })
  .map(([name, text]) => `  ${name.padEnd(12)}${text}`)
  .join("\n")}

  workloads   ${Object.keys(workloads).join(" ")}
  peers       ${Object.keys(peers).join(" ")}, or "peers" for all four, or "alone" for none
  --only TEXT only the cases of a section whose names hold this text
  --rounds N  how often a workload is run; it reports the median (default 3)
  --write     puts the tables and the chart into docs/; takes sections alone, with every peer`;

export function parseCommand(args) {
  const { values, positionals: names } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      help: { type: "boolean" },
      write: { type: "boolean" },
      plan: { type: "boolean" },
      rounds: { type: "string" },
      only: { type: "string" },
    },
  });
  const known = Object.keys({ ...sections, ...workloads, ...peers, all: 0, peers: 0, alone: 0 });
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new Error(`"${unknown}" is no section, workload or peer`);
  const rounds = Number(values.rounds ?? 3);
  if (!Number.isInteger(rounds) || rounds < 1) {
    throw new Error(`--rounds must be a positive integer, got ${values.rounds}`);
  }

  const has = (...wanted) => wanted.some((name) => names.includes(name));
  const workloadNames = Object.keys(workloads).filter((name) => has(name));
  const peerNames = Object.keys(peers).filter((name) => has(name, "peers", "all"));
  const chosen = Object.keys(sections).filter((name) => has(name, "all"));
  const namesAnEntrant = peerNames.length > 0 || has("alone");
  if (namesAnEntrant || (workloadNames.length > 0 && !has("native"))) chosen.unshift("comparison");
  const isNarrowed = names.some((name) => name !== "all" && !(name in sections)) || values.only;
  if (values.write && isNarrowed) throw new Error("--write takes whole sections alone");
  const defaultPeers = values.write ? Object.keys(peers) : ["box2d"];
  return {
    ...values,
    wants: (name) => name.includes(values.only ?? ""),
    rounds,
    sections: chosen.length > 0 ? [...new Set(chosen)] : ["comparison", "budgets"],
    workloadNames: workloadNames.length > 0 ? workloadNames : Object.keys(targets),
    peerNames: namesAnEntrant ? peerNames : defaultPeers,
  };
}
