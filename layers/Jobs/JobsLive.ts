import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as FiberSet from "effect/FiberSet";
import * as Layer from "effect/Layer";
import * as PubSub from "effect/PubSub";
import * as Stream from "effect/Stream";
import { Delivery } from "../../services/Delivery.ts";
import { Jobs } from "../../services/Jobs.ts";
import { Panel } from "../../services/Panel.ts";
import { type Session, Sessions } from "../../services/Sessions.ts";
import { Store, type StoreFailed } from "../../services/Store.ts";
import { Windows } from "../../services/Windows.ts";
import { briefReasons } from "../../src/domain/delivery/reasons.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { isOver, type Job } from "../../src/domain/work/job.ts";
import { isSameOwner, type Owner } from "../../src/domain/work/owner.ts";
import { type Course, courseOfBrief, courseOfCommand, type Ending } from "./courses.ts";
import { type Entry, JobBook, presentJobOf } from "./JobBook.ts";
import { makeOrigins } from "./origins.ts";
import { Waits } from "./Waits.ts";

const TITLE_CHARACTERS = 200;
const MOST_UNREAD_ENDINGS = 1024;
const LAST_COMMAND_KEY = "jobs.lastCommand";

type Needs = Delivery | Panel | Sessions | Store | Windows;

export const JobsLive: Layer.Layer<Jobs, StoreFailed, Needs> = Layer.effect(
  Jobs,
  Effect.gen(function* () {
    const delivery = yield* Delivery;
    const panel = yield* Panel;
    const sessions = yield* Sessions;
    const store = yield* Store;
    const windows = yield* Windows;
    const origins = yield* makeOrigins;
    const book = new JobBook(store);
    const bookChanges = book.changes.stream(() => undefined);
    const waits = new Waits(book, Stream.merge(bookChanges, sessions.changes));
    const endings = yield* PubSub.sliding<Job>(MOST_UNREAD_ENDINGS);
    const followers = yield* FiberSet.make<void, never>();
    let lastCommand = Number(yield* store.recall(LAST_COMMAND_KEY)) || 0;

    const end = Effect.fnUntraced(function* (entry: Entry, ending: Ending) {
      const endedAt = yield* Clock.currentTimeMillis;
      entry.job = { ...entry.job, ...ending, endedAt };
      entry.look = undefined;
      yield* book.save(entry);
      yield* PubSub.publish(endings, entry.job);
      yield* Effect.ignore(windows.tell({ kind: "jobEnded", job: entry.job }));
    }, Effect.uninterruptible);

    yield* book.load;
    for (const entry of book.all().filter(({ job }) => !isOver(job))) {
      yield* end(entry, { status: "failed", reason: briefReasons.hostStopped });
    }

    const follow = Effect.fnUntraced(function* (
      start: Pick<Job, "id" | "kind" | "owner" | "title">,
      session: Session,
      { look, ending }: Course,
    ) {
      const named = <Facts>(facts: Facts) => ({ ...facts, sessionName: session.card().name });
      const job: Job = named({
        ...start,
        session: session.id,
        status: "queued",
        reason: "",
        question: null,
        report: null,
        isCut: false,
        exitCode: null,
        startedAt: yield* Clock.currentTimeMillis,
        endedAt: null,
      } as const);
      const entry: Entry = { job, isReported: false, look: Effect.map(look, named) };
      yield* book.save(entry);

      const bug: Ending = { status: "failed", reason: briefReasons.bug };
      const follower = ending.pipe(
        Effect.catchDefect((defect) => Effect.as(Effect.logError(`Job ${job.id} hit a bug`, defect), bug)),
        Effect.flatMap((ended) => end(entry, named(ended))),
      );
      yield* FiberSet.run(followers, follower);
      return yield* presentJobOf(entry);
    }, Effect.uninterruptible);

    /** A sub-agent's reply was for its parent. Once that has it, the card no longer needs the user. */
    const quieten = Effect.fnUntraced(function* ({ session: id, owner, endedAt }: Job) {
      const origin = yield* origins.originOf(id);
      const session = yield* sessions.find(id);
      if (session === undefined || !origin?.isSubAgent || !isSameOwner(origin.startedBy, owner)) {
        return;
      }

      const { state, since } = session.state().status;
      if (state === "done" && since <= (endedAt ?? 0)) {
        session.driver.markSeen?.();
      }
    });

    const markReported = Effect.fnUntraced(function* (reader: Owner, jobs: ReadonlyArray<Job>) {
      const ids = new Set(
        jobs.filter((job) => isOver(job) && isSameOwner(job.owner, reader)).map(({ id }) => id),
      );
      for (const entry of book.all().filter(({ job, isReported }) => ids.has(job.id) && !isReported)) {
        entry.isReported = true;
        yield* book.save(entry);
        yield* quieten(entry.job);
      }
    });

    const listWhere = (test: (entry: Entry) => boolean) =>
      Effect.suspend(() => Effect.forEach(book.all().filter(test), presentJobOf));

    return Jobs.of({
      ...origins,
      followBrief: (owner, session, receipt) =>
        follow(
          { id: receipt.id, kind: "brief", owner, title: receipt.preview },
          session,
          courseOfBrief(delivery, panel, session, receipt),
        ),
      followCommand: Effect.fnUntraced(function* (owner, session, commandLine, result) {
        const id = `c${++lastCommand}`;
        yield* store.remember(LAST_COMMAND_KEY, String(lastCommand));
        const title = oneLine(commandLine, TITLE_CHARACTERS);
        return yield* follow(
          { id, kind: "command", owner, title },
          session,
          courseOfCommand(session, result),
        );
      }),

      find: (id) => Effect.flatMap(book.find(id), presentJobOf),
      list: listWhere(() => true),
      outstanding: (owner) =>
        listWhere(({ job, isReported }) => !isReported && isSameOwner(job.owner, owner)),
      markReported,
      wait: (request) => Effect.tap(waits.wait(request), ({ jobs }) => markReported(request.waiter, jobs)),
      ended: Stream.fromPubSub(endings),
    });
  }),
);
