// Sends a record's file to the server, and goes to its replay.

import { one } from "./dom.js";
import { postWithPassword } from "./password.js";

const picker = one("#record", HTMLInputElement);
const reading = one("#reading", HTMLElement);
const problem = one("main .problem", HTMLElement);

/** @param {File} file */
async function zipped(file) {
  const tooLarge = new Error(`${file.name} is too large to open here. The command startable replay takes larger records.`);
  if (file.size > Number(picker.dataset.mostBytes)) throw tooLarge;
  const blob = await new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  if (blob.size > Number(picker.dataset.mostZipped)) throw tooLarge;
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  await new Promise((read) => reader.addEventListener("loadend", read));
  return String(reader.result).split(",")[1];
}

/** @param {File | undefined} file */
async function open(file) {
  if (!file || reading.textContent) return;
  problem.textContent = "";
  reading.textContent = `Reading ${file.name}…`;
  try {
    const { id } = await postWithPassword("ui/records", { data: await zipped(file) });
    location.assign(new URL(`records/${id}/replay`, document.baseURI));
  } catch (error) {
    problem.textContent = error instanceof Error ? error.message : String(error);
  } finally {
    reading.textContent = picker.value = "";
  }
}

picker.addEventListener("change", () => open(picker.files?.[0]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  open(event.dataTransfer?.files[0]);
});
