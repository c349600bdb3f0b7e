/** The page's one place for messages. */

import { byId, onClick, setText } from "./dom.ts";

const NEWS_MILLISECONDS = 4000;
/** A message may quote a file, and a file may hold anything. */
const MAX_LENGTH = 400;

let timer: number | undefined;

function shortened(text: string): string {
  return text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text;
}

function show(text: string, kind: "news" | "problem" | ""): void {
  clearTimeout(timer);
  byId("notice", HTMLElement).dataset.kind = kind;
  setText("notice-text", shortened(text));
}

export function clearNotice(): void {
  show("", "");
}

export function showNews(text: string): void {
  show(text, "news");
  timer = setTimeout(clearNotice, NEWS_MILLISECONDS);
}

export function messageOf(cause: unknown): string {
  return shortened(cause instanceof Error ? cause.message : String(cause));
}

/** Stays until it is dismissed or something else succeeds. */
export function showProblem(what: string, cause: unknown): void {
  show(`${what}: ${messageOf(cause)}`, "problem");
}

/** Takes back a problem that is over, unless another message has taken its place. */
export function clearProblem(what: string): void {
  if (byId("notice-text", HTMLElement).textContent.startsWith(`${what}: `)) clearNotice();
}

/** Runs what a control asks for, and if that throws, says that `what` and why. */
export async function attempt(what: string, action: () => unknown): Promise<void> {
  clearNotice();
  try {
    await action();
  } catch (error) {
    showProblem(what, error);
  }
}

export function setUpNotice(): void {
  onClick("dismiss", clearNotice);
}
