import * as Effect from "effect/Effect";
import { Drops } from "../../services/Drops.ts";
import type { Handlers } from "./handlers.ts";

export const fileHandlers: Handlers<Drops> = {
  "file store": Effect.fnUntraced(function* ({ name, data, drop }) {
    return yield* (yield* Drops).store({ name, bytes: Buffer.from(data, "base64"), drop });
  }),
};
