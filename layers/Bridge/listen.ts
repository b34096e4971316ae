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
    try {
      server.once("error", fail).once("listening", succeed).listen(options);
    } catch (error) {
      // A port that is no port is refused at once.
      server.off("error", fail);
      fail(error as Error);
    }
  });
}
