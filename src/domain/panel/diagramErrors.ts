const MESSAGE_CHARACTERS = 600;

export function isMermaidFence(info: string): boolean {
  return /^\s*(?:mermaid|mmd)(?:\s|$)/i.test(info);
}

/** Mermaid's own message, which points at the column, without what would move a terminal's cursor. */
export function describeDiagramError(error: unknown): string {
  const { code, message = String(error) } = Object(error) as { code?: string; message?: string };
  if (code === "UNSUPPORTED_DIAGRAM") {
    return "Its first line names no kind of diagram. Start with one such as `flowchart TD` or `sequenceDiagram`.";
  }
  return message.slice(0, MESSAGE_CHARACTERS).replace(/[\x00-\x09\x0b-\x1f\x7f-\x9f]/g, " ");
}
