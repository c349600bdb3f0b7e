export const warmUpFrames = 60;
export const lastFrame = 300;

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export function repeat(count, action) {
  for (let call = 0; call < count; call++) action();
}

/** The milliseconds that a call takes. */
export function time(action) {
  const start = performance.now();
  action();
  return performance.now() - start;
}

/**
 * Calls each action `calls` times, in turns of `turn` calls, so that a slow spell of the machine
 * falls on all alike while each still runs on warm caches. Gives each one's list of milliseconds,
 * which is shorter for an action that has used up its `patience`: one number, or one for each.
 */
export function inTurns(actions, { calls = lastFrame, turn = 30, patience = 60_000, onTurn } = {}) {
  const runs = actions.map((action) => ({ action, times: [], spent: 0 }));
  for (let done = 0; done < calls; done += turn) {
    runs.forEach((run, index) => {
      onTurn?.(index, done);
      while (
        run.times.length < Math.min(done + turn, calls) &&
        run.spent < (patience[index] ?? patience)
      ) {
        run.times.push(time(run.action));
        run.spent += run.times.at(-1);
      }
    });
  }
  return runs.map((run) => run.times);
}

/** The mean of the frames after the warm-up, or of all if the run ended soon after it. */
export const meanWhenWarm = (times) =>
  mean(times.length > 2 * warmUpFrames ? times.slice(warmUpFrames) : times);

/** Identical runs do the same work, so a frame's least time leaves out the machine's noise. */
export const leastOfEach = (runs) =>
  runs[0].map((_, at) => Math.min(...runs.map((run) => run[at])));

/** The median microseconds of each action, for those too quick to be timed one by one. */
export function microsecondsEach(actions, batch) {
  const batches = actions.map((action) => () => repeat(batch, action));
  const times = inTurns(batches, { calls: 40, turn: 5, patience: 5000 });
  return times.map((list) => (1000 * median(list)) / batch);
}
