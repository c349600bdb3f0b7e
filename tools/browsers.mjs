// Finds the machine's browsers. As a command, prints the path of the one named, or fails.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const browsers = {
  chromium: {
    variable: "CAROM_CHROMIUM",
    // The headless shell opens a page in half the time, as it makes no window around it.
    programs: ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"],
    macApps: [
      "Chromium.app/Contents/MacOS/Chromium",
      "Google Chrome.app/Contents/MacOS/Google Chrome",
    ],
  },
  firefox: {
    variable: "CAROM_FIREFOX",
    programs: ["firefox-esr", "firefox"],
    macApps: ["Firefox.app/Contents/MacOS/firefox"],
  },
};

export function findBrowser(name) {
  const { variable, programs, macApps } = browsers[name];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = [
    ...programs.flatMap((program) => folders.map((folder) => join(folder, program))),
    ...macApps.map((app) => join("/Applications", app)),
  ];
  return process.env[variable] ?? candidates.find((path) => existsSync(path));
}

function pathOf(name) {
  const path = findBrowser(name);
  if (!path) throw new Error(`${name} is not on the PATH; set ${browsers[name].variable}`);
  return path;
}

/** Headless Chromium, as a Playwright browser. */
export async function launchChromium(options = {}) {
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath: pathOf("chromium"), ...options });
}

/** Headless Firefox, as a Puppeteer browser: Playwright drives only its own patched builds. */
export async function launchFirefox() {
  const { launch } = await import("puppeteer-core");
  return launch({ browser: "firefox", executablePath: pathOf("firefox"), timeout: 120_000 });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const path = findBrowser(process.argv[2]);
  if (path) console.log(path);
  else process.exitCode = 1;
}
