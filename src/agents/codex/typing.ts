import type { Typing } from "../../domain/delivery/typing.ts";

export const typing: Typing = {
  // `!` runs a shell command.
  command: /^[!/]|^(?:exit|quit)$/i,
};
