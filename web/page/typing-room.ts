/** On a phone the pinned canvas and the keyboard would fill the screen, so typing unpins it. */

const TEXT_BOX = "main :is([type=text], textarea):not([readonly])";

function boxInUse(): HTMLElement | null {
  const { activeElement } = document;
  const isTyping = matchMedia("(pointer: coarse)").matches && activeElement?.matches(TEXT_BOX);
  return isTyping ? (activeElement as HTMLElement) : null;
}

function reveal(box: HTMLElement | null): void {
  (box?.closest(".field") ?? box)?.scrollIntoView({ block: "nearest" });
}

export function setUpTypingRoom(): void {
  const update = (): void => {
    document.documentElement.classList.toggle("typing", boxInUse() !== null);
  };
  addEventListener("focusin", () => boxInUse() && update());
  // Not at once, or the canvas would come back over what the finger is pressing.
  addEventListener("focusout", () => setTimeout(update));
  visualViewport?.addEventListener("resize", () => reveal(boxInUse()));
  // Enter puts the keyboard away, to show what has changed, unless there is a mistake to mend.
  addEventListener("keyup", ({ key }) => {
    const box = boxInUse();
    if (key !== "Enter" || !(box instanceof HTMLInputElement)) return;
    if (!box.ariaInvalid) box.blur();
    update();
    reveal(box);
  });
}
