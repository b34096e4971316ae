export const BUNDLED_FONT = '"JetBrains Mono Variable", "JetBrains Mono Symbols"';

/** After the bundled font come those that are likely to have the symbols that it lacks. */
const FALLBACKS = `${BUNDLED_FONT}, Menlo, Consolas, "DejaVu Sans Mono", "Symbols Nerd Font Mono", monospace`;

/** Turns the setting `font.family`, a name or a CSS stack, into a stack that always ends in monospace. */
export function fontStack(family: string): string {
  const names = family
    .split(",")
    .map((name) => name.replace(/["'\\;{}<>\x00-\x1f]/g, "").trim())
    .filter((name) => name !== "");
  const isGeneric = (name: string) => /^(monospace|serif|sans-serif|system-ui|ui-[a-z-]+)$/.test(name);

  return [...names.map((name) => (isGeneric(name) ? name : `"${name}"`)), FALLBACKS].join(", ");
}
