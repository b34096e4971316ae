import * as Effect from "effect/Effect";
import { Permissions } from "../../services/Permissions.ts";
import { badUsage } from "../domain/commands/CommandError.ts";
import { findCommand } from "../domain/commands/table.ts";
import { actOf } from "../domain/permission/describeCall.ts";
import type { SessionId } from "../domain/session/session.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import { admit, type GateServices, hostGate } from "./gate/hostGate.ts";
import { standingIn } from "./gate/standing.ts";
import type { Handlers } from "./handlers.ts";
import { resolveSession } from "./resolveSession.ts";

const permissionsIn = Effect.fnUntraced(function* (session: SessionId) {
  const { role, mode, grants } = yield* standingIn(session);
  const spawns = yield* (yield* Permissions).spawnsOf({ kind: "session", session });
  return { session, mode, isSubAgent: role === "sub-agent", grants, spawns };
});

/** What any other command does is the host's own to judge and to log. */
function localCommand(name: string) {
  const spec = findCommand(name);
  const message = `The host has no local command "${oneLine(name, 60)}". If Ember was upgraded, ask the user to run \`ember host restart\`.`;
  return spec?.runs === "local" ? Effect.succeed(spec) : Effect.fail(badUsage(message));
}

export const permissionHandlers: Handlers<GateServices> = {
  permissions: (input, caller) =>
    Effect.flatMap(resolveSession(input.session, caller), ({ id }) => permissionsIn(id)),

  "permissions revoke": Effect.fnUntraced(function* (input, caller) {
    const { id } = yield* resolveSession(input.session, caller);
    yield* (yield* Permissions).revoke(id);
    return yield* permissionsIn(id);
  }),

  "gate admit": Effect.fnUntraced(function* (input, caller) {
    const spec = yield* localCommand(input.command);
    const subject = {
      target: undefined,
      input,
      summary: oneLine(input.summary, 200),
      detail: () => input.detail,
    };
    yield* Effect.scoped(admit(actOf(spec), subject, caller));
    return {};
  }),

  "gate log": Effect.fnUntraced(function* (input, caller) {
    yield* localCommand(input.command);
    yield* hostGate.log(input, caller);
    return {};
  }),
};
