// Feeds a reader damaged inputs, and damages further those that drew an answer not seen before.

import { Random } from "./random.mjs";

const MOST_BYTES_KEPT = 4096;

/**
 * Runs for as long as `goesOn(inputs)` says. Gives the number of inputs, the distinct answers, and
 * the finds: for each kind of failure, its error and the shortest input.
 */
export async function campaign(target, seed, goesOn) {
  const random = new Random(seed);
  const [answers, finds, corpus] = [new Set(), new Map(), []];
  let inputs = 0;
  for (; goesOn(inputs); inputs++) {
    let input = Buffer.alloc(0);
    try {
      const isFresh = corpus.length === 0 || random.oneIn(2);
      input = target.spoil(random, isFresh ? await target.fresh(random) : random.among(corpus));
      const answer = await target.check(input);
      if (!answers.has(answer) && input.length <= MOST_BYTES_KEPT) corpus.push(input);
      answers.add(answer);
    } catch (error) {
      const kind = error.message.split("\n")[0].replace(/\d+/g, "").slice(0, 60);
      if (!(finds.get(kind)?.input.length <= input.length)) finds.set(kind, { error, input });
    }
  }
  return { inputs, answers, finds: [...finds.values()] };
}
