// The arguments of tools/bench.

import { parseArgs } from "node:util";
import { peers } from "./peers.mjs";
import { compared, workloads } from "./workloads.mjs";

const sections = {
  comparison: "Carom beside its peers, with what each did to the physics",
  budgets: "size, start-up and memory",
  calls: "the cost of addCircle, get, set and a hit",
  state: "snapshots, and steering every circle",
  queries: "small queries among 1,000 and 100,000 circles",
  piles: "how well pile-5k comes to rest, with several seeds, and piles of 50,000",
  waking: "what a disturbance of a sleeping pile costs",
  stalls: "the slowest frame under a piston, on a lift and in a burst",
  jams: "three scenes that stall event-driven engines",
  games: "the cost of clone, of a paddle and of rotors",
  table: "a break of pool that is played to rest, beside Box2D with damping",
  scale: "growth to a million circles, and the evenness of frames",
  cliffs: "scenes that break a simple grid",
  growth: "attractors, zones, charges, chains and drags, at their usual size and at ten times that",
  drawing: "draw, in Chromium",
  native: "the Google Benchmark cases, and wasm's time over theirs",
};

export const usage = `usage: tools/bench [SECTION | WORKLOAD | PEER]... [OPTION]...

With no name: the comparison with Box2D, and the budgets; with --against, with that build, and the calls.

${Object.entries({ ...sections, all: "every section, with every peer" })
  .map(([name, text]) => `  ${name.padEnd(12)}${text}`)
  .join("\n")}

  workloads   ${Object.keys(workloads).join(" ")}
  peers       ${Object.keys(peers).join(" ")}, or "peers" for all, or "alone" for none
  --only TEXT only the cases of a section whose names hold this text
  --rounds N  how often a workload is run; it reports the median (default 3)
  --against FOLDER
              times the carom.js there in turns with this one, in the comparison and the calls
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
      against: { type: "string" },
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
  if (values.write && (isNarrowed || values.against))
    throw new Error("--write takes whole sections alone");
  const usual = values.against
    ? { peers: [], section: "calls" }
    : { peers: ["box2d"], section: "budgets" };
  const defaultPeers = values.write ? Object.keys(peers) : usual.peers;
  return {
    ...values,
    wants: (name) => name.includes(values.only ?? ""),
    rounds,
    sections: chosen.length > 0 ? [...new Set(chosen)] : ["comparison", usual.section],
    workloadNames: workloadNames.length > 0 ? workloadNames : compared,
    peerNames: namesAnEntrant ? peerNames : defaultPeers,
  };
}
