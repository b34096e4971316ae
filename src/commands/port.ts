import * as Effect from "effect/Effect";
import { Ports } from "../../services/Ports.ts";
import type { Sessions } from "../../services/Sessions.ts";
import { Surroundings } from "../../services/Surroundings.ts";
import { failed } from "../domain/commands/CommandError.ts";
import type { Caller } from "../domain/commands/caller.ts";
import type { CommandInput } from "../domain/commands/table.ts";
import { describeHolder } from "../domain/port/holder.ts";
import type { Handlers } from "./handlers.ts";
import { resolveSession } from "./resolveSession.ts";

/** Only a process that the user was shown is ended: the one in their window's offer, or the one whose pid they give. */
const namedHolder = Effect.fnUntraced(function* ({ port, pid }: CommandInput<"port free">, caller: Caller) {
  const shown = caller.via === "window" ? caller.session : null;
  const offered = shown && (yield* Surroundings).conflictOf(shown)?.holder;
  if (offered && offered.port === (port ?? offered.port) && offered.pid === (pid ?? offered.pid)) {
    return offered;
  }
  if (port === undefined) {
    return yield* failed("Name the port, as in `ember port free 3000`.");
  }

  const holder = yield* (yield* Ports).holder(port);
  if (holder === undefined) {
    return yield* failed(`No process of yours holds port ${port}. See \`ember port show ${port}\`.`);
  }
  if (holder.pid !== pid) {
    return yield* failed(
      `${describeHolder(holder)}. To end it, run \`ember port free ${port} --pid ${holder.pid}\`.`,
    );
  }
  return holder;
});

export const portHandlers: Handlers<Ports | Sessions | Surroundings> = {
  "port show": Effect.fnUntraced(function* ({ port }) {
    const ports = yield* Ports;
    return { listening: (yield* ports.listening).has(port), holder: (yield* ports.holder(port)) ?? null };
  }),

  "port free": Effect.fnUntraced(function* (input, caller) {
    const holder = yield* namedHolder(input, caller);
    const surroundings = yield* Surroundings;
    yield* Effect.ensuring((yield* Ports).free(holder), surroundings.recheckPort(holder.port));
    return holder;
  }),

  "port dismiss": Effect.fnUntraced(function* (input, caller) {
    const { id } = yield* resolveSession(input.session, caller);
    yield* (yield* Surroundings).dismissConflict(id);
    return {};
  }),
};
