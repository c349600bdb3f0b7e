/** How often a view looks for the changes of which no event or observer tells. */
export const GLANCE_MILLISECONDS = 250;

/** What an element is shown within, through slots and shadow roots. */
export function holderOf({ assignedSlot, parentElement, parentNode }: Element): Element | null {
  return (
    assignedSlot ?? parentElement ?? (parentNode instanceof ShadowRoot ? parentNode.host : null)
  );
}

/** The element, and all that it is within. */
export function lineageOf(element: Element): Element[] {
  const lineage: Element[] = [];
  for (let next: Element | null = element; next; next = holderOf(next)) lineage.push(next);
  return lineage;
}

/** Tells of whatever may have restyled an element, so that a view need not look in each frame. */
export class StyleWatch {
  readonly #element: HTMLElement;
  readonly #onChange: () => void;
  readonly #mutations: MutationObserver;
  readonly #listening = new AbortController();
  readonly #isDeep: boolean;

  /** With `isDeep`, it also tells of any change to what the element holds. */
  constructor(element: HTMLElement, isDeep: boolean, onChange: () => void) {
    this.#element = element;
    this.#isDeep = isDeep;
    this.#onChange = onChange;
    this.#mutations = new MutationObserver(onChange);
    this.retrace();
    const { signal } = this.#listening;
    const page = element.ownerDocument;
    page.fonts.addEventListener("loadingdone", onChange, { signal });
    page.head.addEventListener("load", onChange, { signal, capture: true });
    addEventListener("resize", onChange, { signal });
    for (const query of ["(prefers-color-scheme: dark)", "(forced-colors: active)", "print"]) {
      matchMedia(query).addEventListener("change", onChange, { signal });
    }
    const onSettled = ({ target }: Event): void => {
      if (target instanceof Element && lineageOf(element).includes(target)) onChange();
    };
    page.addEventListener("transitionend", onSettled, { signal });
    page.addEventListener("animationend", onSettled, { signal });
    this.#watchPixelRatio();
  }

  /** Follows the element to where it now is in the page. */
  retrace(): void {
    const all = { attributes: true, childList: true, characterData: true, subtree: true };
    this.#mutations.observe(this.#element.ownerDocument.head, all);
    for (const holder of lineageOf(this.#element)) {
      const isWhole = this.#isDeep && holder === this.#element;
      this.#mutations.observe(holder, isWhole ? all : { attributes: true });
    }
  }

  /** Tells now of changes that would be told later. */
  flush(): void {
    if (this.#mutations.takeRecords().length > 0) this.#onChange();
  }

  /** Makes changes of the view's own, which are no news to it. */
  quietly(change: () => void): void {
    this.flush();
    change();
    this.#mutations.takeRecords();
  }

  release(): void {
    this.#mutations.disconnect();
    this.#listening.abort();
  }

  #watchPixelRatio(): void {
    const onChange = (): void => {
      this.#watchPixelRatio();
      this.#onChange();
    };
    const options = { signal: this.#listening.signal, once: true };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
      "change",
      onChange,
      options,
    );
  }
}
