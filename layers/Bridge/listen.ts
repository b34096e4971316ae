import type { ListenOptions, Server } from "node:net";
import * as Effect from "effect/Effect";

export function listen(server: Server, options: ListenOptions): Effect.Effect<void, NodeJS.ErrnoException> {
  return Effect.callback((resume) => {
    const succeed = () => {
      server.off("error", fail);
      resume(Effect.void);
    };
    const fail = (error: Error) => {
      server.off("listening", succeed);
      resume(Effect.fail(error));
    };
    server.once("error", fail).once("listening", succeed).listen(options);
  });
}
