/** The controls of the setting `table`: its switch, and its numbers while it is on. */

import type { Table, TableFields } from "carom";
import { byId } from "./dom.ts";
import { Entry, showNumber } from "./entry.ts";
import { readNumber } from "./read-number.ts";
import type { Workbench } from "./workbench.ts";

const NUMBERS: readonly (keyof Table)[] = ["g", "sliding", "rolling", "spinning"];
/** A new table takes the view to be 4 metres wide, whatever the scene's unit. */
const G_PER_VIEW_WIDTH = 9.81 / 4;

export function setUpTable(bench: Workbench): void {
  const { stage } = bench;
  const present = (): Table | undefined => stage.run.world.settings.table;
  const fresh = (): TableFields => ({
    g: Number((G_PER_VIEW_WIDTH * stage.sight.span).toPrecision(3)),
  });
  const lay = (change: (old: Table | undefined) => TableFields | undefined): void => {
    bench.edit((world) => world.configure({ table: change(world.settings.table) }), {
      isSetting: true,
    });
  };
  const toggle = new Entry(byId("has-table", HTMLInputElement), {
    label: "A table",
    read: () => String(present() !== undefined),
    write: (text) => lay(() => (text === "true" ? fresh() : undefined)),
  });
  const numbers = NUMBERS.map(
    (name) =>
      new Entry(byId(`table-${name}`, HTMLInputElement), {
        read: () => showNumber(present()?.[name]),
        write(text) {
          lay((old) => {
            const table = { ...old, [name]: readNumber(text) };
            return { ...table, g: table.g ?? fresh().g };
          });
        },
      }),
  );
  const entries = [toggle, ...numbers];
  stage.on("start", () => entries.forEach((entry) => entry.revert()));
  stage.on("refresh", () => {
    byId("table-fields", HTMLElement).hidden = !present();
    for (const entry of entries) entry.refresh(true);
  });
}
