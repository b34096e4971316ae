import { randomBytes } from "node:crypto";
import * as Clock from "effect/Clock";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { type ApprovalRequest, NotPermitted, Permissions } from "../../services/Permissions.ts";
import { AnswerFailed, type Session, Sessions } from "../../services/Sessions.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import { limits } from "../../src/domain/limits.ts";
import { ALLOW_FOR_SESSION, type Approval, DENY, optionsOf } from "../../src/domain/permission/approval.ts";
import type { Grant } from "../../src/domain/permission/rules.ts";
import type { SessionId } from "../../src/domain/session/session.ts";
import { makeCommandRoom } from "./commandRoom.ts";
import { makeSpawnCounter } from "./spawnCounter.ts";

const DENIED =
  "The user said no to this. Do not ask again or try another way: go on without it, or ask them what they want.";
const UNANSWERED = `The user has not answered in ${limits.approvalMinutes} minutes, so nothing was done. Go on without it, or end your turn and say what you need.`;
const TOO_MANY = `${limits.openApprovals} calls are already waiting for the user's approval. Wait for their answers first.`;
const CLOSED = "That session was closed while the user was being asked, so nothing was done.";

interface Waiting {
  readonly approval: Approval;
  readonly session: Session;
  readonly answered: Deferred.Deferred<void, NotPermitted>;
}

function refuse(message: string): Effect.Effect<never, NotPermitted> {
  return Effect.fail(new NotPermitted({ message }));
}

const make = Effect.gen(function* () {
  const sessions = yield* Sessions;
  const waiting = new Map<string, Waiting>();
  const changes = new Emitter<ReadonlyArray<Approval>>();
  /** A session that is closed and reopened is a new object, and so starts with none. */
  const grants = new WeakMap<Session, ReadonlyArray<Grant>>();

  const approvals = () => [...waiting.values()].map(({ approval }) => approval);
  const approvalsOn = (id: SessionId) => approvals().filter(({ session }) => session === id);

  function publish(session: SessionId): Effect.Effect<void> {
    changes.emit(approvals());
    const questions = approvalsOn(session).map((approval) => {
      const { id, text, detail, since } = approval;
      return { id, text, detail, since, options: optionsOf(approval) };
    });
    return sessions.postQuestions(session, questions, "approval");
  }

  const post = Effect.fnUntraced(function* (session: Session, request: ApprovalRequest) {
    const since = yield* Clock.currentTimeMillis;
    if (approvalsOn(session.id).length >= limits.openApprovals) {
      return yield* refuse(TOO_MANY);
    }

    const approval = { ...request, id: `a${randomBytes(4).toString("hex")}`, session: session.id, since };
    const entry: Waiting = { approval, session, answered: Deferred.makeUnsafe() };
    waiting.set(approval.id, entry);
    yield* publish(session.id);
    return entry;
  });

  function withdraw({ approval }: Waiting): Effect.Effect<void> {
    return Effect.suspend(() => (waiting.delete(approval.id) ? publish(approval.session) : Effect.void));
  }

  function untilAnswered({ answered, session }: Waiting): Effect.Effect<void, NotPermitted> {
    return Deferred.await(answered).pipe(
      Effect.raceFirst(Effect.andThen(session.untilClosed, refuse(CLOSED))),
      Effect.timeoutOrElse({
        duration: `${limits.approvalMinutes} minutes`,
        orElse: () => refuse(UNANSWERED),
      }),
    );
  }

  const answer = Effect.fnUntraced(function* (id: string, option: string) {
    const entry = waiting.get(id);
    if (entry === undefined || !optionsOf(entry.approval).includes(option)) {
      return yield* new AnswerFailed({ message: "That approval is no longer waiting. Run `ember inbox`." });
    }

    const { session } = entry;
    const grant = option === ALLOW_FOR_SESSION ? entry.approval.grant : null;
    if (grant !== null) {
      grants.set(session, [...(grants.get(session) ?? []), grant]);
    }
    const isCovered = (other: Waiting) =>
      other === entry || (grant !== null && other.session === session && other.approval.grant === grant);

    for (const covered of [...waiting.values()].filter(isCovered)) {
      yield* withdraw(covered);
      yield* Deferred.complete(covered.answered, option === DENY ? refuse(DENIED) : Effect.void);
    }
  }, Effect.uninterruptible);

  return Permissions.of({
    ...(yield* makeSpawnCounter),
    ...(yield* makeCommandRoom),
    ask: (session, request) => Effect.acquireUseRelease(post(session, request), untilAnswered, withdraw),
    answer,
    approvals: changes.stream(approvals),
    grantsOf: (id) => Effect.map(sessions.find(id), (session) => (session && grants.get(session)) ?? []),
    revoke: (id) => Effect.map(sessions.find(id), (session) => void (session && grants.delete(session))),
  });
});

export const PermissionsLive = Layer.effect(Permissions, make);
