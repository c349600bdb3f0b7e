import type { View } from "carom/canvas";

/** Has a section's button pause and play its view. It waits for those who ask for less motion. */
export function addPause(section: HTMLElement, view: View): void {
  const button = section.querySelector(".pause")!;
  const setPaused = (isPaused: boolean): void => {
    if (isPaused) view.pause();
    else view.play();
    button.textContent = isPaused ? "Play" : "Pause";
  };
  button.addEventListener("click", () => setPaused(!view.paused));
  setPaused(matchMedia("(prefers-reduced-motion)").matches);
}
