/** A dropped file or a pasted image reaches a program as a quoted path. */

import * as Base64 from "effect/encoding/Base64";
import { describeBytes, limits } from "../../../domain/limits.ts";
import { quotePath } from "../../../domain/pane/quotePath.ts";
import { isRemoteId } from "../../../domain/remote/ids.ts";
import { callHost } from "../../state/commands.ts";
import { desktop } from "../../state/desktop.ts";
import { openPanes, type Pane, summaryOf } from "../../state/panes.ts";
import { dismissToast, showToast, type Toast } from "../../state/toasts.ts";
import { t } from "../../state/translate.ts";
import { pasteInto } from "./paste.ts";

/** Small enough that the host's other work, such as echo, does not wait on one. */
const PIECE_BYTES = 512 * 1024;

/** A copy that is quicker than this needs no word. */
const SLOW_COPY_MS = 400;

function checkCopies(files: ReadonlyArray<File>): void {
  const large = files.find((file) => file.size > limits.droppedFileBytes);
  if (large) {
    const values = { name: large.name, limit: describeBytes(limits.droppedFileBytes) };
    throw new Error(t("{name} is over {limit}, too large to copy. Type its path instead.", values));
  }

  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  const mostBytes = limits.keptDropBytes - limits.droppedFileBytes;
  if (files.length > limits.filesInDrop || bytes > mostBytes) {
    const values = { count: limits.filesInDrop, limit: describeBytes(mostBytes) };
    throw new Error(t("One drop may have {count} files, and {limit} in all. Drop fewer at once.", values));
  }
}

async function readPiece(file: File, start: number): Promise<string> {
  try {
    const piece = file.size <= PIECE_BYTES ? file : file.slice(start, start + PIECE_BYTES);
    return Base64.encode(new Uint8Array(await piece.arrayBuffer()));
  } catch {
    const message = "The browser cannot read {name}. If it is a folder, type its path instead.";
    throw new Error(t(message, { name: file.name }));
  }
}

async function copyToHost(file: File, pane: string, cancelled: AbortSignal): Promise<string> {
  const { name } = file;
  const { drop, path } = await callHost("file store", { name, pane, data: await readPiece(file, 0) });
  for (let start = PIECE_BYTES; start < file.size && !cancelled.aborted; start += PIECE_BYTES) {
    await callHost("file store", { name, pane, data: await readPiece(file, start), drop });
  }
  return path;
}

/** Null if the person cancelled. */
async function pathsOf(files: ReadonlyArray<File>, pane: string): Promise<string[] | null> {
  // A path on this machine means nothing on another.
  const pathOf = (file: File) => (isRemoteId(pane) ? "" : desktop.pathOfFile(file));
  checkCopies(files.filter((file) => pathOf(file) === ""));

  const copying = new AbortController();
  const notice: Toast = {
    tone: "info",
    message: t("Copying to the host…"),
    action: { label: t("Cancel"), run: () => copying.abort() },
  };
  const timer = setTimeout(() => showToast(notice), SLOW_COPY_MS);

  try {
    const paths: string[] = [];
    for (const file of files) {
      paths.push(pathOf(file) || (await copyToHost(file, pane, copying.signal)));
      if (copying.signal.aborted) {
        return null;
      }
    }
    return paths;
  } finally {
    clearTimeout(timer);
    dismissToast(notice);
  }
}

export async function pasteFiles(pane: Pane, files: ReadonlyArray<File>): Promise<void> {
  const paths = await pathsOf(files, pane.id);
  if (paths === null || !openPanes.peek().includes(pane)) {
    return;
  }
  if (paths.some((path) => /\p{Cc}/u.test(path))) {
    throw new Error(t("That path holds a control character, which cannot be typed. Rename the file."));
  }

  const quoting = summaryOf(pane)?.quoting ?? "posix";
  pasteInto(pane, paths.map((path) => `${quotePath(path, quoting)} `).join(""));
}

/** Does nothing if the clipboard holds no image. */
export async function pasteClipboardImage(pane: Pane): Promise<void> {
  const png = await desktop.readClipboardImage();
  if (png !== null) {
    await pasteFiles(pane, [new File([png], "image.png")]);
  }
}
