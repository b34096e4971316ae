/**
 * What Shift+Enter sends to an agent: Ctrl+J, which each of them takes for a new line. The other habit,
 * Esc and Enter, is Alt+Enter, and one of them submits on that.
 */
export const AGENT_NEWLINE = "\n";
