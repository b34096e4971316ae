import type { Typing } from "../../domain/delivery/typing.ts";

export const typing: Typing = {
  command: /^[!/]|^(?:exit|quit)$/i,
  enterAfterMilliseconds: 300,
};
