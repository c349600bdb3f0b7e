//   node main.mjs scene|link SECONDS

import { write } from "../bundler/files.mjs";
import { campaign } from "./campaign.mjs";
import { targets } from "./readers.mjs";

const [name, seconds] = process.argv.slice(2);
const seed = Date.now() % 1e9;
const start = performance.now();
const elapsed = () => (performance.now() - start) / 1000;
const { inputs, answers, finds } = await campaign(targets[name], seed, () => elapsed() < seconds);

finds.forEach(({ error, input }, index) => {
  const path = `build/fuzz/${name}-find-${index + 1}`;
  write(path, input);
  console.error(`${path}: ${error.stack}\n`);
  process.exitCode = 1;
});
const { user, system } = process.cpuUsage();
console.log(
  `${name}, seed ${seed}: ${inputs} inputs in ${Math.round(elapsed())} s`,
  `(${Math.round((user + system) / 1e6)} s of processor time),`,
  `${answers.size} distinct answers, ${finds.length} finds`,
);
