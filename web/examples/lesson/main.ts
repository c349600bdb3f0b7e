/** Two worlds on one page. They share the compiled engine and nothing else. */

import { startGalton } from "./galton.ts";
import { startGas } from "./gas.ts";

const [galton, gas] = await Promise.all([
  startGalton(document.getElementById("galton")!),
  startGas(document.getElementById("gas")!),
]);
Object.assign(globalThis, { worlds: { galton, gas } }); // for the console
