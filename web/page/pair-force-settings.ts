/** The controls of the setting `pairForce`. An empty strength takes it away. */

import type { PairForce, SettingsFields } from "carom";
import { byId } from "./dom.ts";
import { Entry, showNumber } from "./entry.ts";
import { checkCharges } from "./limits.ts";
import { readNumber } from "./read-number.ts";
import type { Workbench } from "./workbench.ts";

export function setUpPairForce(bench: Workbench): void {
  const { stage } = bench;
  const present = (): PairForce | undefined => stage.run.world.settings.pairForce;
  const configure = (pairForce: SettingsFields["pairForce"]): void => {
    if (pairForce) checkCharges(stage.run.world.circles());
    bench.edit((world) => world.configure({ pairForce }), { isSetting: true });
  };
  const entries = [
    new Entry(byId("pair-strength", HTMLInputElement), {
      read: () => showNumber(present()?.strength),
      write(text) {
        const strength = readNumber(text);
        configure(strength === undefined ? undefined : { ...present(), strength });
      },
    }),
    new Entry(byId("pair-power", HTMLInputElement), {
      read: () => showNumber(present()?.power),
      write: (text) => configure({ strength: 0, ...present(), power: readNumber(text) }),
    }),
  ];
  stage.on("start", () => entries.forEach((entry) => entry.revert()));
  stage.on("refresh", () => {
    byId("pair-power-field", HTMLElement).hidden = !present();
    for (const entry of entries) entry.refresh(true);
  });
}
