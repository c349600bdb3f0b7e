/** The selected item's fields, to read and to type. */

import type { Item } from "carom";
import { byId, element, onClick, setText } from "../dom.ts";
import type { Stage } from "../stage.ts";
import type { Workbench } from "../workbench.ts";
import { duplicate, remove } from "./actions.ts";
import { type Control, Entry, withoutUnit } from "../entry.ts";
import type { Cell } from "./cells.ts";
import { type Row, ROWS } from "./fields.ts";
import { listItems, nameOf } from "./items.ts";
import { setLinked } from "./linkage.ts";

/** The boxes for one item. */
interface Form {
  /** A link has its tension too. */
  item: Item & { tension?: number };
  /** Whether the world had a table when the rows were laid out. */
  hasTable: boolean;
  rows: { row: Row; line: HTMLElement; entries: Entry[] }[];
}

function controlFor({ name, control, empty = "" }: Cell): Control {
  if (typeof control === "object") {
    return element("select", { name }, ...control.map((choice) => element("option", {}, choice)));
  }
  const typing = { name, spellcheck: false, autocapitalize: "off", autocomplete: "off" } as const;
  if (control === "textarea") return element("textarea", { ...typing, rows: 3 });
  return element("input", { ...typing, type: control ?? "text", placeholder: empty });
}

function buildForm(bench: Workbench, item: Item, hasTable: boolean): Form {
  const form: Form = { item, hasTable, rows: [] };
  for (const row of ROWS[item.kind]) {
    const entries: Entry[] = [];
    const boxes = row.cells.map((cell) => {
      const control = controlFor(cell);
      control.title = cell.name;
      // A checkbox ignores `readonly`.
      if (cell.isReadOnly) control.setAttribute(cell.control ? "disabled" : "readonly", "");
      control.setAttribute("aria-label", cell.part ? `${row.label} ${cell.part}` : row.label);
      const read = (): string => cell.show({ ...form.item });
      // The start and the live world may differ, so each works out the change for itself.
      const write = (text: string): void =>
        bench.edit((world) =>
          setLinked(world, item.id, cell.take(text, { ...world.get(item.id) }, world)),
        );
      const label = [withoutUnit(row.label), cell.part].join(" ").trim();
      entries.push(new Entry(control, { label, read, write }));
      const mark = cell.part && !cell.control ? [element("i", {}, cell.part)] : [];
      return element("label", { className: "box" }, ...mark, control);
    });
    const line = element("div", { className: "field" }, element("span", {}, row.label));
    line.append(element("div", { className: "boxes" }, ...boxes));
    form.rows.push({ row, line, entries });
  }
  const isTucked = ({ isRare = false, isOfTable }: Row): boolean =>
    isRare && !(isOfTable && hasTable);
  for (const [id, isRare] of [["fields", false] as const, ["rare-fields", true] as const]) {
    const rows = form.rows.filter(({ row }) => isTucked(row) === isRare);
    byId(id, HTMLElement).replaceChildren(...rows.map(({ line }) => line));
  }
  return form;
}

/** The menu of all items. It is how an unseen wall is reached, and how a screen reader gets about. */
function setUpMenu(stage: Stage): (item: Item | undefined) => void {
  const menu = byId("selection", HTMLSelectElement);
  const [none] = menu.options;
  const option = (item: Item): Element => element("option", { value: `${item.id}` }, nameOf(item));
  let isStale = true;
  const fill = (): void => {
    const { value } = menu;
    menu.replaceChildren(none, ...listItems(stage.run.world).map(option));
    menu.value = value;
    isStale = false;
  };
  // The console may have added to it.
  menu.addEventListener("focus", fill);
  menu.addEventListener("change", () => stage.select(menu.value ? Number(menu.value) : undefined));
  // Links break with no edit.
  let revision: number | undefined;
  for (const happening of ["start", "edit"] as const) stage.on(happening, () => (isStale = true));
  return (item) => {
    const { world } = stage.run;
    if (isStale) fill();
    else if (revision !== world.revision) {
      for (const each of [...menu.options].slice(1))
        if (!world.has(Number(each.value))) each.remove();
    }
    revision = world.revision;
    const value = `${item?.id ?? ""}`;
    if (menu.value !== value) menu.value = value;
    if (!item || menu.value === value) return;
    menu.append(option(item));
    menu.value = value;
  };
}

export function setUpInspector(bench: Workbench): void {
  const { stage } = bench;
  const showInMenu = setUpMenu(stage);
  let form: Form | undefined;
  stage.on("start", () => {
    for (const { line, entries } of form?.rows ?? []) {
      if (!line.hidden) for (const entry of entries) entry.revert();
    }
  });
  stage.on("refresh", () => {
    const item = stage.selected;
    showInMenu(item);
    byId("inspector", HTMLElement).hidden = !item;
    if (!item) return void (form = undefined);
    const hasTable = stage.run.world.settings.table !== undefined;
    if (form?.item.id !== item.id || form.item.kind !== item.kind || form.hasTable !== hasTable) {
      form = buildForm(bench, item, hasTable);
    }
    const { world } = stage.run;
    form.item = item.kind === "link" ? { ...item, tension: world.tensionOf(item.id) } : item;
    for (const { row, line, entries } of form.rows) {
      line.hidden = row.applies?.({ ...item }) === false;
      if (!line.hidden) for (const entry of entries) entry.refresh(stage.run.view.paused);
    }
    byId("duplicate", HTMLElement).hidden = item.kind === "link";
    setText("announcement", `${nameOf(item)} is selected.`);
    setText("getter", `world.get(${item.id})`);
  });
  onClick("duplicate", () => duplicate(bench));
  onClick("delete", () => {
    remove(bench, stage.selected?.id);
    byId("selection", HTMLElement).focus();
  });
}
