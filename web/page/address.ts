/** Opens the scene that the page's address holds or names. */

import { KEPT_PREFIX, keptProject, stateOfAddress } from "./keeping.ts";
import { parseScene } from "./library.ts";
import { LINK_PREFIX, nameInLink, readLink } from "./link.ts";
import { attempt } from "./notice.ts";
import { brought, builtIn, type Project } from "./project.ts";
import { blank } from "./scenes/first-steps.ts";
import { exhibits } from "./scenes/index.ts";
import type { Workbench } from "./workbench.ts";

async function projectAt(fragment: string): Promise<Project> {
  if (fragment.startsWith(KEPT_PREFIX)) return keptProject(fragment.slice(KEPT_PREFIX.length));
  if (fragment.startsWith(LINK_PREFIX)) {
    return brought(nameInLink(fragment), parseScene(await readLink(fragment)), fragment);
  }
  const named = [...exhibits, blank].find(({ slug }) => fragment === `#${slug}`);
  if (!named) throw new Error(`there is no scene called “${fragment.slice(1)}”`);
  return builtIn(named);
}

export function openAddress(bench: Workbench): Promise<void> {
  const [{ hash }, { settings, zeroOfHeight }] = [location, stateOfAddress()];
  return attempt("Cannot open this link", async () => {
    try {
      if (hash) await bench.open({ zeroOfHeight, ...(await projectAt(hash)) }, { settings });
    } catch (error) {
      // Or a reload would try the link again, and not bring back the scene that stayed.
      if (location.hash === hash) bench.restoreAddress();
      throw error;
    }
  });
}

export async function openFirstScene(bench: Workbench): Promise<void> {
  if (await bench.resume()) return;
  // Something is open before the address is tried, so that a bad link leaves that running.
  if (bench.isEmpty || !location.hash) {
    await bench.open(builtIn(exhibits[0]), { keepsAddress: true });
  }
  await openAddress(bench);
}
