// The workshop's first page: starting a draft from a game or a pack, and deleting one.

import { base64, Refusal, request } from "../shared/api.js";
import { all, askYesOrNo, closestTarget, create, one, toast, whileBusy } from "../shared/dom.js";
import { postWithPassword } from "../shared/password.js";
import { ensurePlayer } from "../shared/player.js";
import { navigate } from "../shared/storage.js";

const bring = one("#bring", HTMLElement);
const picker = one("input", HTMLInputElement, bring);
const refusal = one("#refusal", HTMLElement);

/** @param {object} source */
async function start(source) {
  refusal.replaceChildren();
  await ensurePlayer();
  navigate(`workshop/${(await postWithPassword("ui/drafts", source)).id}`);
}

/** @param {File} file */
async function startFromFile(file) {
  const most = Number(bring.dataset.mostBytes);
  if (file.size > most) throw new Error(`That is larger than a pack may be, ${most / 1e6} MB.`);
  await start({ files: [{ name: file.name, data: await base64(file) }] });
}

/** @param {unknown} error */
function showRefusal(error) {
  if (!(error instanceof Refusal && error.mistakes.length)) return toast(error);
  const mistakes = create("ul", { className: "findings", tabIndex: 0, ariaLabel: "Mistakes" }, ...error.mistakes.map((text) => create("li", {}, text)));
  refusal.replaceChildren(create("p", { className: "problem" }, "That pack cannot be opened:"), mistakes);
  refusal.scrollIntoView({ block: "nearest" });
}

/** @param {string} id */
async function deleteDraft(id) {
  if (!(await askYesOrNo(one("#deletion", HTMLDialogElement)))) return;
  await request(`ui/drafts/${id}`, undefined, null, "DELETE");
  location.reload();
}

document.addEventListener("click", (event) => {
  const button = closestTarget(event, "[data-start], [data-delete]");
  if (!button) return;
  const { start: source, delete: id = "" } = button.dataset;
  whileBusy(button, () => (source ? start(JSON.parse(source)) : deleteDraft(id))).catch(showRefusal);
});

picker.addEventListener("change", () => {
  const [file] = picker.files ?? [];
  picker.value = ""; // so that the same file can be picked again once it is mended
  if (file) whileBusy(one(".picker", HTMLElement, bring), () => startFromFile(file)).catch(showRefusal);
});

for (const time of all("#drafts time")) {
  time.textContent = new Date(time.getAttribute("datetime") ?? "").toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

// The list would be stale when Back brings the page out of the browser's cache.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
