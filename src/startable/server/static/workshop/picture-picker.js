// A piece's picture: choosing a file, which the server checks and keeps, and taking it off again.

import { base64 } from "../shared/api.js";
import { create, whileBusy } from "../shared/dom.js";
import { button } from "./controls.js";
import { askWithPassword } from "./requests.js";

const MAX_BYTES = Number(document.body.dataset.mostPictureBytes);
/** Anything else is the name of a file that did not come with its pack. */
const PICTURE_ID = /^[0-9a-f]{32}\.webp$/;

/**
 * @param {string | undefined} id
 * @param {(id: string | undefined) => void} report
 */
export function picturePicker(id, report) {
  const problem = create("p", { className: "problem", role: "alert" });
  const input = create("input", { type: "file", accept: "image/png, image/jpeg, image/webp", hidden: true });
  const chooser = button(id ? "Change the picture" : "Choose a picture", () => input.click());
  input.onchange = async () => {
    const [file] = input.files ?? [];
    input.value = ""; // so that the same file can be picked again once it is mended
    problem.textContent = "";
    if (file) await whileBusy(chooser, async () => report(await upload(file))).catch((error) => (problem.textContent = error.message));
  };
  const shown = id && PICTURE_ID.test(id) ? [create("img", { src: `pictures/${encodeURIComponent(id)}`, alt: "Its picture" })] : [];
  const remover = id ? [button("Remove", () => report(undefined), { ariaLabel: "Remove the picture" })] : [];
  return create("div", { className: "row picture-picker" }, ...shown, chooser, ...remover, input, problem);
}

/** @param {File} file */
async function upload(file) {
  if (file.size > MAX_BYTES) throw new Error(`${file.name} is too large. A picture has at most ${MAX_BYTES / 1e6} MB.`);
  return (await askWithPassword("pictures", { data: await base64(file) })).id;
}
