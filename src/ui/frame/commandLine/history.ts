const HISTORY_KEY = "ember.v1.commandLines";
const MOST_LINES = 200;
const LONGEST_LINE = 4000;

/** The latest first. */
export function readHistory(): string[] {
  try {
    const stored: unknown = JSON.parse(localStorage.getItem(HISTORY_KEY) ?? "[]");
    return Array.isArray(stored) ? stored.filter((line) => typeof line === "string") : [];
  } catch {
    return [];
  }
}

/** As in a shell, a line that starts with a space is not kept. */
export function rememberLine(line: string): void {
  if (!line.startsWith(" ") && line.length <= LONGEST_LINE) {
    const lines = new Set([line.trim(), ...readHistory()]);
    localStorage.setItem(HISTORY_KEY, JSON.stringify([...lines].slice(0, MOST_LINES)));
  }
}
