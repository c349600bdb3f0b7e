// Draws what tests/engine/physics_test.cpp recorded, and fills in the figures of the docs.
//   node main.mjs GOOGLETEST_RESULTS.json

import { readText, write } from "../bundler/files.mjs";
import { plot } from "./plot.mjs";

const tests = JSON.parse(readText(process.argv[2])).testsuites.flatMap((suite) => suite.testsuite);

function recorded(start) {
  const { rows, figure } = tests.find(({ name }) => name.startsWith(start));
  const lines = rows.split(";").filter(Boolean);
  return { rows: lines.map((line) => line.split(" ").map(Number)), figure: Number(figure) };
}

const pressure = recorded("Pressure");
const speeds = recorded("EqualSpeeds");
const masses = recorded("TwoMasses");
const cooling = recorded("AGranularGas");
const reversal = recorded("Reversing");

const haff = (age) => 1 / (1 + age) ** 2;
const column = (rows, index) => rows.map((row) => [row[0], row[index]]);
const carom = (points, label = "Carom") => ({ label, points });
const theory = (label, end, law) => ({
  label,
  isLine: true,
  points: Array.from({ length: 61 }, (_, step) => (step * end) / 60).map((at) => [at, law(at)]),
});
const early = masses.rows.filter(([collisions]) => collisions <= 80);

const plots = {
  pressure: {
    title: "The pressure of hard discs against their density",
    x: { label: "Density, N·d²/A", ticks: [0.35, 0.4, 0.5, 0.6, 0.7, 0.75] },
    y: { label: "Z", ticks: [1, 2, 3, 4, 5, 6] },
    series: [
      { label: "Kolafa and Rottner", isLine: true, points: column(pressure.rows, 2) },
      carom(pressure.rows),
    ],
    legendAt: [84, 31],
  },
  speeds: {
    title: "The distribution of speeds",
    x: { label: "Speed / rms speed", ticks: [0, 1, 2, 3] },
    y: { label: "Probability density", ticks: [0, 0.25, 0.5, 0.75, 1] },
    series: [theory("Maxwell–Boltzmann", 3, (u) => 2 * u * Math.exp(-u * u)), carom(speeds.rows)],
    legendAt: [280, 34],
  },
  masses: {
    title: "The mean energy of light and heavy discs",
    x: { label: "Collisions a disc", ticks: [0, 20, 40, 60, 80] },
    y: { label: "Energy / mean energy", ticks: [0, 0.5, 1, 1.5, 2] },
    series: [
      theory("Equipartition", 80, () => 1),
      carom(column(early, 1), "Mass 1"),
      carom(column(early, 2), "Mass 10"),
    ],
    legendAt: [310, 28],
  },
  cooling: {
    title: "The energy of a granular gas as it cools",
    x: { label: "t / τ", ticks: [0, 0.5, 1, 1.5] },
    y: { label: "E / E₀", ticks: [0, 0.25, 0.5, 0.75, 1] },
    series: [theory("Haff's law", 1.5, haff), carom(cooling.rows)],
    legendAt: [320, 34],
  },
  reversal: {
    title: "How far a reversed run ends from where it began",
    x: { label: "Collisions a disc before the reversal", ticks: [0, 8, 16, 24, 32] },
    y: {
      label: "Worst miss, in radii",
      isLog: true,
      ticks: [1e-15, 1e-12, 1e-9, 1e-6, 1e-3, 1, 1e3],
    },
    series: [carom(reversal.rows)],
    legendAt: [84, 35],
  },
};
for (const [name, options] of Object.entries(plots))
  write(`docs/images/${name}.svg`, plot(options));

const percent = (ratio) => `${(100 * (ratio - 1)).toFixed(1)}%`;
const worst = (ratios) => percent(1 + Math.max(...ratios.map((ratio) => Math.abs(ratio - 1))));
const shortMisses = reversal.rows.filter(([collisions]) => collisions < 8).map(([, miss]) => miss);
const figures = {
  pressure: [
    "| Density | Published Z | Carom | Difference |",
    "| --- | --- | --- | --- |",
    ...pressure.rows.map(
      ([density, z, known]) =>
        `| ${density} | ${known} | ${z.toFixed(4)} | ${percent(z / known)} |`,
    ),
  ].join("\n"),
  speeds: `The Kolmogorov distance is ${speeds.figure.toFixed(3)}.`,
  masses: `The heavy discs have ${masses.figure.toFixed(3)} times the energy of the light ones.`,
  cooling: `The energy is within ${worst(cooling.rows.map(([age, e]) => e / haff(age)))} of the law.`,
  reversal: `The worst miss is ${Math.max(...shortMisses).toExponential(0)} radii.`,
};

const page = "docs/validation.md";
const marked = /(<!-- (\w+) -->\n)[^]*?(<!-- end -->)/g;
write(
  page,
  readText(page).replace(marked, (_, open, name, close) => `${open}\n${figures[name]}\n\n${close}`),
);
