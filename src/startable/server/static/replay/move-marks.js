// Shows a played move and a better one on the board, by ringing the controls that would send them.

import { create, isShown, one } from "../shared/dom.js";
import { clickPaths } from "../table/click-paths.js";
import { showPreview } from "../table/controls.js";
import { placeRing } from "../table/highlight-rings.js";
import { reveal, smallScreen } from "../table/tabs.js";
import { selectTool } from "../table/tools.js";
import { bringToMiddle, enlarge, scrollToPart } from "../table/zoom.js";

const RING = { gap: 4, smallest: 24 };

const rings = one("#rings", HTMLElement);

/**
 * A panel's own button says more than one in the prompt that happens to do the same, such as "Pick for me".
 * @param {string[] | undefined} actions A player's settings may have split a click, which then begins the same way.
 */
function pathFor(actions) {
  if (!actions) return undefined;
  const paths = [...clickPaths()];
  const same = paths.filter((path) => path.actions === actions.join("|"));
  const own = same[0]?.target.closest(".prompt") && same.find(({ target }) => target.closest(".panels"));
  return own || same[0] || paths.find((path) => path.actions.split("|")[0] === actions[0]);
}

/**
 * Call this after each frame.
 * @param {string[] | undefined} played The actions of its first click.
 * @param {string[] | undefined} better
 */
export function markMoves(played, better) {
  const [worse, best] = [pathFor(played), pathFor(better)];
  const tool = best?.tool ?? best?.target.closest("[data-with-tool]")?.getAttribute("data-with-tool");
  if (tool) selectTool(tool);
  rings.replaceChildren();
  for (const [className, path] of Object.entries({ played: worse, better: best })) {
    if (path) placeRing(rings.appendChild(create("div", { className })), path.opener ?? path.target, RING);
  }
  showPreview(best?.target ?? null, best?.opener);
  if (!best) return;
  const spot = best.opener ?? best.target;
  reveal(spot);
  if (smallScreen.matches) enlarge(spot);
  // Both come into sight if they fit, and otherwise the better one.
  const other = worse?.opener ?? worse?.target;
  if (spot.closest("#viewport")) bringToMiddle(spot);
  if (other && isShown(other)) scrollToPart(other);
  scrollToPart(spot);
}
