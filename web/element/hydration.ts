/**
 * The attribute by which a server asks a custom element to wait, as in the Web Components
 * community's protocol. The framework removes it once the element has its properties.
 */
export const DEFER = "defer-hydration";
