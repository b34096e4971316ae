import type { Typing } from "../../domain/delivery/typing.ts";

export const typing: Typing = {
  // A bare `exit` quits.
  command: /^[!/]|^(?:exit|quit|:q)$/i,
};
