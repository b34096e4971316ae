import type { Typing } from "../../domain/delivery/typing.ts";

export const typing: Typing = {
  // `!` runs a shell command unasked.
  command: /^[!/]|^(?:exit|quit)$/i,
  largestPlainPaste: { characters: 11_000 },
};
