import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import { Home } from "../../services/Home.ts";
import { Processes } from "../../services/Processes.ts";
import { Sessions } from "../../services/Sessions.ts";
import { Skills } from "../../services/Skills.ts";
import type { Caller } from "../domain/commands/caller.ts";
import { isRemoteId } from "../domain/remote/ids.ts";
import type { Handlers } from "./handlers.ts";

/** A window has neither of its own. In the host, the session that it shows and a login shell stand in. */
const folderAndEnvironment = Effect.fnUntraced(function* (caller: Caller) {
  const home = yield* Home;
  const sessions = Option.getOrUndefined(yield* Effect.serviceOption(Sessions));
  const processes = Option.getOrUndefined(yield* Effect.serviceOption(Processes));
  const shown = sessions && (yield* sessions.list).find(({ id }) => id === caller.session && !isRemoteId(id));

  return {
    cwd: caller.cwd ?? shown?.card().cwd ?? home.userHome,
    environment: processes ? yield* processes.environment(caller.environment) : home.environment,
  };
});

export const skillHandlers: Handlers<Home | Skills> = {
  "install-skill": Effect.fnUntraced(function* ({ skills: names, project }, caller) {
    const place = yield* folderAndEnvironment(caller);
    return yield* (yield* Skills).install({ ...place, names, scope: project ? "project" : "user" });
  }),
};
