/** What the far end of a link tells of its sessions. */
import * as Effect from "effect/Effect";
import * as Equivalence from "effect/Equivalence";
import * as Option from "effect/Option";
import * as Semaphore from "effect/Semaphore";
import * as Stream from "effect/Stream";
import { Panel } from "../../../services/Panel.ts";
import { type Session, Sessions } from "../../../services/Sessions.ts";
import type { Terminals } from "../../../services/Terminals.ts";
import { Usage } from "../../../services/Usage.ts";
import { limits } from "../../domain/limits.ts";
import type { SessionNews, SessionReport } from "../../domain/remote/protocol.ts";
import type { SessionId } from "../../domain/session/session.ts";
import type { UsageSnapshot } from "../../domain/usage/usage.ts";
import { hasPersonsPane } from "../gate/standing.ts";

/** However many sessions change, they are looked at no more often than this. */
const PAUSE = "60 millis";

/** Never those that it only shows itself, so two machines that link to each other make no echo. */
const ownSessions = Effect.map(
  Sessions.use(({ list }) => list),
  (all) => all.filter((session) => session.driver.state().remote === undefined),
);

const reportOf = Effect.fnUntraced(function* (session: Session, usage: UsageSnapshot) {
  const { prompt, changes } = session.state();
  const { documents, isOpen } = yield* (yield* Panel).get(session.id);
  return {
    card: session.card(),
    prompt,
    changes,
    questions: session.questions().filter(({ onPanel }) => !onPanel),
    reply: session.driver.lastReply?.() ?? null,
    usage: usage.sessions.find((figures) => figures.session === session.id) ?? null,
    panel: { documents, isOpen },
    hasPersonsPane: yield* hasPersonsPane(session),
  } satisfies SessionReport;
});

/** Keeps the near end told until the scope closes, and gives what tells it at once. */
export const makeReporter = Effect.fnUntraced(function* (send: (news: SessionNews) => boolean) {
  const services = yield* Effect.context<Panel | Sessions | Terminals>();
  const sessions = yield* Sessions;
  const usages = (yield* Usage).changes;
  const looking = yield* Semaphore.make(1);

  let usage = Option.getOrThrow(yield* Stream.runHead(usages));
  let told = new Map<SessionId, string>();
  let toldRest = "";
  /** A session that has only printed is the only one worth looking at. Null stands for all. */
  let stirred: Set<Session> | null = null;

  const look = Effect.gen(function* () {
    const open = (yield* ownSessions).slice(0, limits.machineSessions);
    const due = open.filter((session) => (stirred?.has(session) ?? true) || !told.has(session.id));
    stirred = new Set();

    const before = told;
    const reports = yield* Effect.forEach(due, (session) => reportOf(session, usage));
    told = new Map(open.map(({ id }) => [id, before.get(id) ?? ""]));
    for (const report of reports) {
      told.set(report.card.id, JSON.stringify(report));
    }

    const changed = reports.filter(({ card }) => before.get(card.id) !== told.get(card.id));
    const rest = { present: open.map(({ id }) => id), windows: usage.windows };
    if (changed.length > 0 || JSON.stringify(rest) !== toldRest) {
      toldRest = JSON.stringify(rest);
      send({ kind: "sessions", ...rest, changed });
    }
  }).pipe(Effect.provide(services), looking.withPermit);

  const stirAll = () => {
    stirred = null;
  };
  const ofEach = sessions.changes.pipe(
    Stream.mapEffect(() => ownSessions),
    Stream.changesWith(Equivalence.Array(Equivalence.strictEqual<Session>())),
    Stream.switchMap((open) => {
      const stirs = open.map((session) => Stream.map(session.updates, () => void stirred?.add(session)));
      return Stream.mergeAll(stirs, { concurrency: "unbounded" });
    }),
  );
  const ofUsage = Stream.map(usages, (latest) => {
    usage = latest;
  });
  const ofAll = Stream.merge(Stream.merge(sessions.changes, (yield* Panel).changes), ofUsage);

  yield* Stream.merge(Stream.map(ofAll, stirAll), ofEach).pipe(
    Stream.buffer({ capacity: 1, strategy: "sliding" }),
    Stream.runForEach(() => Effect.andThen(look, Effect.sleep(PAUSE))),
    Effect.forkScoped,
  );
  return Effect.andThen(Effect.sync(stirAll), look);
});
