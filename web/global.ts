/** The whole library as the global `Carom`, for a plain <script>. */

import * as engine from "carom";
import * as canvas from "carom/canvas";
import * as scene from "carom/scene";

Object.assign(globalThis, { Carom: { ...engine, ...canvas, ...scene } });
