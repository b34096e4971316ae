import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import type { Pane } from "../../../services/Panes.ts";
import type { Session } from "../../../services/Sessions.ts";
import { refused } from "../../domain/commands/CommandError.ts";
import { objectionToKeys, promptForKeys } from "../../domain/permission/keys.ts";

/** Run before each of an agent's keys, since the one before may have brought up a permission prompt. */
export const guardKeys = Effect.fnUntraced(function* (session: Session, pane: Pane, keys: string) {
  pane.signal({ kind: "screen", screen: yield* pane.screen() });
  const objection = objectionToKeys(
    keys,
    promptForKeys(pane.tracker(), yield* Clock.currentTimeMillis),
    session.driver.questions(),
  );
  if (objection !== undefined) {
    return yield* refused(objection);
  }
});
