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
  const configure = (change: (old: PairForce | undefined) => SettingsFields["pairForce"]): void => {
    if (change(present())) checkCharges(stage.run.world.circles());
    bench.edit((world) => world.configure({ pairForce: change(world.settings.pairForce) }), {
      isSetting: true,
    });
  };
  const entries = [
    new Entry(byId("pair-strength", HTMLInputElement), {
      read: () => showNumber(present()?.strength),
      write(text) {
        const strength = readNumber(text);
        configure((old) => (strength === undefined ? undefined : { ...old, strength }));
      },
    }),
    new Entry(byId("pair-power", HTMLInputElement), {
      read: () => showNumber(present()?.power),
      write: (text) => configure((old) => ({ strength: 0, ...old, power: readNumber(text) })),
    }),
  ];
  stage.on("start", () => entries.forEach((entry) => entry.revert()));
  stage.on("refresh", () => {
    byId("pair-power-field", HTMLElement).hidden = !present();
    for (const entry of entries) entry.refresh(true);
  });
}
