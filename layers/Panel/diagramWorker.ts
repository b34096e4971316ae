// Parses one document's diagrams, and answers with the errors.
import { parentPort, workerData } from "node:worker_threads";
import markdownIt from "markdown-it";
import mermaid from "mermaid";
import { describeDiagramError, isMermaidFence } from "../../src/domain/panel/diagramErrors.ts";
import type { Checked } from "./diagramChecker.ts";

const MOST_ERRORS = 5;

function diagramsIn({ format, content }: Checked): string[] {
  if (format === "mermaid") {
    return [content];
  }
  const tokens = markdownIt().parse(content, {});
  return tokens
    .filter(({ type, info }) => type === "fence" && isMermaidFence(info))
    .map((token) => token.content);
}

const diagrams = diagramsIn(workerData as Checked);
const errors: string[] = [];
for (const [index, source] of diagrams.entries()) {
  const which = diagrams.length === 1 ? "the diagram" : `diagram ${index + 1}`;
  await mermaid.parse(source).catch((error: unknown) => {
    errors.push(`Mermaid cannot draw ${which}. ${describeDiagramError(error)}`);
  });
}
parentPort?.postMessage(errors.slice(0, MOST_ERRORS));
