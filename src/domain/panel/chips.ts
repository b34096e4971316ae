export interface Chip {
  readonly how: "send" | "type";
  readonly text: string;
}

const CHIP_LINK = /^ember(-type)?:([\s\S]*)$/i;

/** Controls and characters that have no shape, but for the line feed and the joiners that scripts need. */
const INVISIBLE = /(?!\n|\u200c|\u200d)[\p{Cc}\p{Cf}]|[\u{e0100}-\u{e01ef}]/gu;

/** What a person reads before pressing must be all that is sent. */
export function visibleText(text: string): string {
  return text
    .replaceAll("\t", " ")
    .replace(INVISIBLE, "")
    .replace(/\n{3,}/g, "\n\n");
}

/** Text with a space in it was not written as a URL, so a `%` there is itself. */
function decoded(text: string): string {
  try {
    return text.includes(" ") ? text : decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The chip that a link's target stands for. A chip that only types keeps its trailing space. */
export function readChipLink(target: string): Chip | undefined {
  const match = CHIP_LINK.exec(target);
  if (match === null) {
    return undefined;
  }
  const text = visibleText(decoded(match[2] ?? "")).trimStart();
  return match[1] ? { how: "type", text } : { how: "send", text: text.trimEnd() };
}
