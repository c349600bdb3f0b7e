// Real browsers and a local server, for tests.

import { fileURLToPath } from "node:url";

export { launchChromium, launchFirefox } from "../../tools/browsers.mjs";
export { serve } from "../../tools/serve.mjs";

export const root = fileURLToPath(new URL("../../", import.meta.url));
export const dist = `${root}dist/`;

/** A list that fills with a page's uncaught errors and console errors, in either browser. */
export function collectErrors(page) {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    if (message.type() === "error") errors.push(message.text());
  });
  return errors;
}

/** Opens an address in a new page, and gives what `use` does. Any error on the page fails. */
export async function visit(browser, address, use) {
  const page = await browser.newPage();
  const errors = collectErrors(page);
  try {
    await page.goto(address);
    const result = await use(page);
    if (errors.length > 0) throw new Error("the page reported errors");
    return result;
  } catch (error) {
    throw new Error([error.message, ...errors].join("\n"), { cause: error });
  } finally {
    await page.close();
  }
}
