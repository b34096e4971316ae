// Entry point for Markdown, Mermaid, code and diffs. It is the only script that their frames may run.
import "./document.css";
import { firstDrawings, renderDiagram } from "./render/diagram.ts";
import { renderCode, renderDiff } from "./render/listing.ts";
import { renderMarkdown } from "./render/markdown.ts";
import { followLink, joinWindow, parcel, tellWindow } from "./window.ts";

function render(): HTMLElement {
  const { format, content, language } = parcel;
  switch (format) {
    case "mermaid":
      return renderDiagram(content, "whole");
    case "code":
      return renderCode(content, language);
    case "diff":
      return renderDiff(content);
    default:
      return renderMarkdown(content);
  }
}

joinWindow();
window.addEventListener("click", followLink);
window.addEventListener("DOMContentLoaded", async () => {
  document.body.className = parcel.format;
  document.querySelector("main")?.append(render());
  await Promise.all(firstDrawings);
  tellWindow({ kind: "ready" });
});
