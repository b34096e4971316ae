import type { Typing } from "../../domain/delivery/typing.ts";

export const typing: Typing = {
  // `!` runs a shell command unasked, `&` hands the task to the cloud, and `$` opens a shell.
  command: /^[!/?&$]|^(?:exit|quit)$/i,
};
