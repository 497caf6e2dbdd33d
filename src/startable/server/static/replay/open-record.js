// Sends a record's file to the server, and goes to its replay.

import { base64, request } from "../shared/api.js";
import { one } from "../shared/dom.js";
import { postWithPassword } from "../shared/password.js";

const picker = one("#record", HTMLInputElement);
const reading = one("#reading", HTMLElement);
const problem = one("main .problem", HTMLElement);

/** @param {File} file */
async function zipped(file) {
  const tooLarge = new Error(`${file.name} is too large to open here. The command startable replay takes larger records.`);
  if (file.size > Number(picker.dataset.mostBytes)) throw tooLarge;
  const blob = await new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  if (blob.size > Number(picker.dataset.mostZipped)) throw tooLarge;
  return base64(blob);
}

/**
 * @param {File | undefined} file
 * @param {"assign" | "replace"} [how]
 */
async function open(file, how = "assign") {
  if (!file || reading.textContent) return;
  problem.textContent = "";
  reading.textContent = `Reading ${file.name}…`;
  try {
    const { id } = await postWithPassword("ui/records", { data: await zipped(file) });
    location[how](new URL(`records/${id}/replay`, document.baseURI));
  } catch (error) {
    problem.textContent = error instanceof Error ? error.message : String(error);
  } finally {
    reading.textContent = picker.value = "";
  }
}

/** @param {string} path A record that this server's lab has kept. */
async function openKept(path) {
  const blob = await (await request(path)).blob();
  await open(new File([blob], path.split("/").at(-1) ?? ""), "replace");
}

if (/^#lab\/runs(\/[\w-]+)+\.json$/.test(location.hash)) {
  openKept(location.hash.slice(1)).catch((error) => (problem.textContent = error.message));
}
picker.addEventListener("change", () => open(picker.files?.[0]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  open(event.dataTransfer?.files[0]);
});
