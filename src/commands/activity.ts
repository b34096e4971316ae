import * as Effect from "effect/Effect";
import { Activity } from "../../services/Activity.ts";
import type { Sessions } from "../../services/Sessions.ts";
import { USUAL_ENTRIES } from "../domain/activity/commands.ts";
import type { Handlers } from "./handlers.ts";
import { resolveSession } from "./resolveSession.ts";

export const activityHandlers: Handlers<Activity | Sessions> = {
  activity: Effect.fnUntraced(function* ({ session, kind, limit = USUAL_ENTRIES }, caller) {
    return yield* (yield* Activity).query({
      limit,
      ...(session === undefined ? {} : { session: (yield* resolveSession(session, caller)).id }),
      ...(kind === undefined ? {} : { kinds: [kind] }),
    });
  }),
};
