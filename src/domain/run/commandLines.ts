/** A run of quoted text, escapes and other characters, up to `&&`, `||`, `|`, `;` or a line end. */
const SIMPLE_COMMAND = /(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[<>]&|&>|[^&|;\n])+/gs;
const REDIRECTIONS = /(?: \d?(?:&?>>?|<)&? ?[^\s'"<>]+)+$/;

/** The lines and the commands in them: most CLIs allow `lint && test` only if they allow both halves. */
export function withParts(lines: ReadonlyArray<string>): ReadonlyArray<string> {
  const parts = lines
    .flatMap((line) => [line, ...(line.match(SIMPLE_COMMAND) ?? [])])
    .map((part) => part.trim());
  const withoutRedirections = parts.map((part) => part.replace(REDIRECTIONS, ""));
  return [...new Set([...parts, ...withoutRedirections])].filter((command) => command !== "");
}
