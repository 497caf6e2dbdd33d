// Turns the files that a player has picked into a pack's upload.

import { base64 } from "./api.js";

/** @param {File} file Editors on Windows may have saved it as UTF-16. */
export async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

/** @param {File} file */
const pathOf = (file) => file.webkitRelativePath || file.name;

/** @param {string} text */
const comparable = (text) => text.normalize().toLowerCase();

/**
 * @param {File[]} files
 * @param {number} mostBytes
 */
function checkSize(files, mostBytes) {
  if (files.reduce((sum, file) => sum + file.size, 0) > mostBytes) {
    throw new Error(`That is larger than a pack may be, ${mostBytes.toLocaleString("en")} bytes.`);
  }
}

/**
 * Of a folder or several files, only the TOML files and those that they name leave this computer.
 * @param {File[]} picked
 * @param {number} mostFiles
 * @param {number} mostBytes
 */
export async function packFiles(picked, mostFiles, mostBytes) {
  let wanted = picked;
  if (picked.length > 1 || picked[0].webkitRelativePath) {
    const shown = picked.filter((file) => !/\/(\.|__MACOSX\/)/.test(pathOf(file)));
    const toml = shown.filter((file) => /\.toml$/i.test(file.name));
    if (!toml.length || toml.length > mostFiles) {
      throw new Error(`That holds ${toml.length} .toml files; a pack has 1 to ${mostFiles}.`);
    }
    checkSize(toml, mostBytes);
    const values = (await Promise.all(toml.map(textOf))).flatMap((text) => [...text.matchAll(/\bimage["']?\s*=\s*(["'])(.+?)\1/gi)]);
    const named = new Set(values.map((value) => comparable(value[2].trim().replace(/.*[/\\]/, ""))));
    wanted = [...toml, ...shown.filter((file) => named.has(comparable(file.name)))];
  }
  checkSize(wanted, mostBytes);
  return Promise.all(wanted.map(async (file) => ({ name: pathOf(file), data: await base64(file) })));
}
