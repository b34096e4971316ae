import * as Effect from "effect/Effect";
import * as Path from "effect/Path";
import { Home } from "../../services/Home.ts";
import { Sessions } from "../../services/Sessions.ts";
import type { Caller } from "../domain/commands/caller.ts";
import { isRemoteId } from "../domain/remote/ids.ts";
import { expandHome } from "../domain/text/expandHome.ts";

/** A typed path in full. A window has no folder, so there it is relative to the session that is shown. */
export const resolveTypedPath = Effect.fnUntraced(function* (typed: string | undefined, caller: Caller) {
  const { userHome } = yield* Home;
  const shown = (yield* (yield* Sessions).list).find(({ id }) => id === caller.session && !isRemoteId(id));
  const expanded = expandHome(typed ?? "", userHome);
  return (yield* Path.Path).resolve(caller.cwd ?? shown?.card().cwd ?? userHome, expanded);
});
