// Copying a link that a page shows beside its button.

import { one } from "./dom.js";

/** @param {Element} button */
export async function copyLink(button) {
  const field = one("input", HTMLInputElement, button.parentElement ?? document);
  field.select();
  // Over plain HTTP there is no clipboard API, but the older command still works.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else if (!document.execCommand("copy")) throw new Error("The link is selected. Copy it by hand.");
  button.textContent = "Copied";
}
