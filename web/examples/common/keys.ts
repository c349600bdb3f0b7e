/** The keyboard, as named actions that are held and let go. */

export const LEFT = ["ArrowLeft", "KeyA"];
export const RIGHT = ["ArrowRight", "KeyD"];
export const UP = ["ArrowUp", "KeyW"];
export const DOWN = ["ArrowDown", "KeyS"];
export const FIRE = ["Space", "Enter", "NumpadEnter"];

/** Gives 1 for each action while one of its keys is down, and otherwise 0. */
export function watchKeys<Action extends string>(
  codes: Record<Action, string[]>,
  onChange?: (action: Action, isDown: boolean) => void,
): Record<Action, number> {
  const actions = Object.keys(codes) as Action[];
  const held = Object.fromEntries(actions.map((action) => [action, 0])) as Record<Action, number>;
  const down = new Set<string>();
  function update(): void {
    for (const action of actions) {
      const isDown = codes[action].some((code) => down.has(code));
      if (held[action] === Number(isDown)) continue;
      held[action] = Number(isDown);
      onChange?.(action, isDown);
    }
  }

  addEventListener("keydown", (event) => {
    const isForControl = (event.target as Element).matches("a, button, input, select, textarea");
    if (isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!actions.some((action) => codes[action].includes(event.code))) return;
    event.preventDefault();
    down.add(event.code);
    update();
  });
  addEventListener("keyup", ({ code }) => {
    down.delete(code);
    update();
  });
  addEventListener("blur", () => {
    down.clear();
    update();
  });
  // A pressed button hands the keys back to the game, or the next Space would press it again.
  addEventListener("click", ({ target }) => {
    if (!(target as Element).matches("button, [type=checkbox]")) return;
    document.querySelector("canvas")!.focus({ preventScroll: true });
  });
  return held;
}
