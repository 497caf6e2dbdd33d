// An option that names teams, with a list to pick from for each place. `pages/setup_fields.py` draws them.

import { closestTarget } from "./dom.js";

/** @type {WeakMap<HTMLSelectElement, string>} */
const before = new WeakMap();

/**
 * As in "a,b/c,d", or null unless the option is set to named teams.
 * @param {HTMLElement} field
 */
export function namedTeams(field) {
  if (!field.querySelector("[data-lineup]:checked")) return null;
  const teams = document.querySelectorAll(`[data-lineup-of="${CSS.escape(field.dataset.option ?? "")}"] > div`);
  return [...teams].map((team) => [...team.querySelectorAll("select")].map((place) => place.value).join()).join("/");
}

// Nobody plays twice, so picking one who has a place swaps the two.
document.addEventListener("change", (event) => {
  const changed = event.target;
  const lineup = closestTarget(event, ".lineup");
  if (!lineup || !(changed instanceof HTMLSelectElement)) return;
  const places = [...lineup.querySelectorAll("select")];
  const twin = places.find((place) => place !== changed && place.value === changed.value);
  if (twin) twin.value = before.get(changed) ?? [...changed.options].find((member) => member.defaultSelected)?.value ?? "";
  for (const place of places) before.set(place, place.value);
});
