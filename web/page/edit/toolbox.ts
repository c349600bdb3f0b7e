/** The rows of tools beneath the canvas. */

import { byId, fromTemplate, onClick, radios } from "../dom.ts";
import { TOOLS } from "./tools.ts";

export function showExtraTools(isShown: boolean): void {
  byId("extra-tools", HTMLElement).hidden = !isShown;
  byId("more-tools", HTMLElement).setAttribute("aria-expanded", String(isShown));
}

export function showTool(name: string): void {
  for (const input of radios("tool")) input.checked = input.value === name;
  if (TOOLS[name].isExtra) showExtraTools(true);
}

export function setUpToolbox(choose: (name: string) => void): void {
  for (const [name, { label, icon, isExtra }] of Object.entries(TOOLS)) {
    const choice = fromTemplate("tool-template");
    choice.querySelector("input")?.setAttribute("value", name);
    choice.querySelector("path")?.setAttribute("d", icon);
    choice.append(label);
    choice.addEventListener("change", () => choose(name));
    if (isExtra) byId("extra-tools", HTMLElement).append(choice);
    else byId("more-tools", HTMLElement).before(choice);
  }
  onClick("more-tools", () => {
    const extras = byId("extra-tools", HTMLElement);
    // A chosen tool that is out of sight would leave the keyboard no way into the row.
    if (extras.querySelector(":checked")) choose("grab");
    showExtraTools(extras.hidden);
  });
}
