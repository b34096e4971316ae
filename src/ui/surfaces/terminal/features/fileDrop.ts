import type { PaneFeature } from "../openPane.ts";
import { pasteInto } from "../paste.ts";
import { pasteFiles } from "../pasteFiles.ts";
import { showFailure } from "../showFailure.ts";

function carries(event: DragEvent, type: string): boolean {
  return event.dataTransfer?.types.includes(type) === true;
}

/** A file that misses every pane would otherwise be opened in the window's place. */
export function refuseStrayDrops(): void {
  window.addEventListener("dragover", (event) => {
    if (!event.defaultPrevented && event.dataTransfer && carries(event, "Files")) {
      event.preventDefault();
      event.dataTransfer.dropEffect = "none";
    }
  });
}

export const fileDrop: PaneFeature = (pane) => {
  const { element } = pane;
  const listening = new AbortController();
  const { signal } = listening;

  function onDragOver(event: DragEvent): void {
    if (carries(event, "Files") || carries(event, "text/plain")) {
      event.preventDefault();
      element.toggleAttribute("data-drop-target", true);
    }
  }

  function onDrop(event: DragEvent): void {
    event.preventDefault();
    element.removeAttribute("data-drop-target");
    pane.terminal.focus();

    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) {
      pasteFiles(pane, files).catch(showFailure);
    } else {
      pasteInto(pane, event.dataTransfer?.getData("text/plain") ?? "");
    }
  }

  element.addEventListener("dragover", onDragOver, { signal });
  element.addEventListener("dragleave", () => element.removeAttribute("data-drop-target"), { signal });
  element.addEventListener("drop", onDrop, { signal });
  return () => listening.abort();
};
