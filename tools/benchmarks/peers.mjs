/**
 * `unit` is how many of a workload's lengths make one of the peer's. Of 5, 10, 20, 50 and 100, each
 * has the one at which it ran fastest over the gases and the pile. matter-js is made for pixels.
 *
 * `patience` is the milliseconds after which a run is stopped. The two fastest always finish.
 */
export const peers = {
  box2d: { label: "Box2D v3", unit: 20, patience: 60_000, playsEveryRound: true },
  "rapier-simd": { label: "Rapier SIMD", unit: 20, patience: 60_000 },
  rapier: { label: "Rapier", unit: 20, patience: 4000 },
  planck: { label: "planck", unit: 10, patience: 4000 },
  matter: { label: "matter-js", unit: 1, patience: 4000 },
};

/** The workloads that are compared by default, and the least that Box2D's time over Carom's may be. */
export const targets = {
  "plinko-5k": 4,
  "bouncy-10k": 6,
  "drum-3k": 4,
  "net-2k": 2,
  "pile-5k": 3.4,
  "dense-10k": 4.3,
  "mixed-10k": 9,
  "maze-10k": 9,
  "gas-1k": 11.5,
  "gas-10k": 19,
};
