// Reads a key press as the character that a shortcut is written with, on any keyboard layout.

/** @type {Record<string, string>} The signs that a US keyboard has in these places, without Shift and with it. */
const SIGNS = { Comma: ",<", Period: ".>", Slash: "/?", BracketLeft: "[{", BracketRight: "]}", Minus: "-_", Equal: "=+" };

/**
 * What the key types, if that is ASCII, so AZERTY and Dvorak go by their labels. Otherwise, as for a Russian
 * letter, what a US keyboard has in its place.
 * @param {KeyboardEvent} event
 */
export function characterOf({ key, code, shiftKey, altKey }) {
  if (altKey || /^[ -~]+$/.test(key)) return key;
  return /^Key(\w)$/.exec(code)?.[1].toLowerCase() ?? SIGNS[code]?.[Number(shiftKey)] ?? key;
}

/**
 * The digit on the key, which AZERTY and Czech keyboards type only with Shift.
 * @param {KeyboardEvent} event
 */
export function digitOf({ code, shiftKey, altKey, ctrlKey, metaKey }) {
  return shiftKey || altKey || ctrlKey || metaKey ? undefined : /^Digit(\d)$/.exec(code)?.[1];
}
