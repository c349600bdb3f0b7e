/**
 * `unit` is how many of a workload's lengths make one of the peer's. Of 5, 10, 20, 50 and 100, each
 * has the one at which it ran fastest over all the workloads. matter-js is made for pixels.
 */
export const peers = {
  box2d: { label: "Box2D v3", unit: 20 },
  rapier: { label: "Rapier", unit: 20 },
  planck: { label: "planck", unit: 10 },
  matter: { label: "matter-js", unit: 1 },
};

/** The workloads that are compared by default, and the least that Box2D's time over Carom's may be. */
export const targets = {
  "gas-1k": 8,
  "gas-10k": 10,
  "dense-10k": 3,
  "mixed-10k": 6,
  "maze-10k": 8,
  "pile-5k": 2,
};
