import * as Effect from "effect/Effect";
import type { Sessions } from "../../../services/Sessions.ts";
import type { Terminals } from "../../../services/Terminals.ts";
import { refused } from "../../domain/commands/CommandError.ts";
import { actOf } from "../../domain/permission/describeCall.ts";
import { SHARED } from "../../domain/permission/rules.ts";
import type { Gate } from "../dispatcher.ts";
import { hasPersonsPane } from "../gate/standing.ts";
import { subjectOf } from "../gate/subject.ts";

/**
 * An agent's call that comes by a link has passed the gate of its own machine, which has also logged it. That
 * one may not yet have heard of a person's pane here, and a person's shell would give typed keys a person's rights.
 */
export const linkGate: Gate<Sessions | Terminals> = {
  inspect(spec, input, caller) {
    const admit = Effect.gen(function* () {
      const { target } = yield* subjectOf(spec, input, caller);
      if (target !== undefined && (yield* hasPersonsPane(target))) {
        return yield* refused(SHARED);
      }
    });
    return Effect.succeed({ input, summary: "", admit: actOf(spec) === "types" ? admit : Effect.void });
  },
  log: () => Effect.void,
};
