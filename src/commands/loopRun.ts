import { Loop } from "../../services/Loop.ts";
import type { Caller } from "../domain/commands/caller.ts";
import type { Handlers } from "./handlers.ts";

function folderOf({ cwd }: Caller): string {
  return cwd ?? ".";
}

export const loopRunHandlers: Handlers<Loop> = {
  run: (input, caller) =>
    Loop.use((loop) => loop.start({ ...input, command: "run", folder: folderOf(caller) })),
  afk: (input, caller) =>
    Loop.use((loop) => loop.start({ ...input, command: "afk", folder: folderOf(caller) })),
  resume: (input, caller) => Loop.use((loop) => loop.resume({ ...input, folder: folderOf(caller) })),
};
