/** File systems allow 255 bytes, and a character takes up to four. */
const LONGEST_NAME = 60;

const UNSAFE = /[\p{Cc}\p{Cs}<>:"/\\|?*]/gu;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** A dropped file's name, as one that is safe on any system. A long one keeps its end, for the extension. */
export function dropName(given: string): string {
  const ending = [...given.slice(-2 * LONGEST_NAME)].slice(-LONGEST_NAME).join("");
  const name = ending.replace(UNSAFE, "_").replace(/[. ]+$/, "");
  return WINDOWS_DEVICE.test(name) ? `_${name}` : name || "file";
}
