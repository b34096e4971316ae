import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Layer from "effect/Layer";
import * as Result from "effect/Result";
import * as Semaphore from "effect/Semaphore";
import * as Stream from "effect/Stream";
import { Backlog, type RefreshRequest } from "../../services/Backlog.ts";
import { Linear, LinearFailed } from "../../services/Linear.ts";
import { Projects } from "../../services/Projects.ts";
import { Store } from "../../services/Store.ts";
import { Trackers } from "../../services/Trackers.ts";
import { type BacklogState, mergeIssues, type Source } from "../../src/domain/board/backlog.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import { limits } from "../../src/domain/limits.ts";
import { isRecent } from "../../src/domain/time/isRecent.ts";
import type { Listing } from "../../src/domain/tracker/listed.ts";
import { LINEAR, readRecords, type StoredList, saveDismissal, saveLink, saveList } from "./records.ts";

const FRESH_MILLISECONDS = 60_000;
const SOURCES_AT_ONCE = 4;

type Fetch = Effect.Effect<Listing | undefined, { readonly message: string }>;

export const BacklogLive: Layer.Layer<Backlog, never, Linear | Projects | Store | Trackers> = Layer.effect(
  Backlog,
  Effect.gen(function* () {
    const linear = yield* Linear;
    const trackers = yield* Trackers;
    const store = yield* Store;
    const knownProjects = Effect.orElseSucceed((yield* Projects).list, () => []);
    const scope = yield* Effect.scope;
    const oneAtATime = Semaphore.makeUnsafe(1).withPermit;
    const changed = new Emitter<void>();

    // Thousands of issues are not worth decoding at each start of the host.
    const records = yield* Effect.cached(Effect.uninterruptible(readRecords(store)));
    const problems = new Map<string, string>();
    const triedAt = new Map<string, number>();
    const claimed = new Set<string>();
    let refreshes = 0;
    let merged: { from: ReadonlyArray<StoredList["issues"]>; issues: BacklogState["issues"] } = {
      from: [],
      issues: [],
    };

    const state = Effect.gen(function* () {
      const { lists, dismissed, links } = yield* records;
      const projects = (yield* knownProjects).map(({ name, path }) => ({ name, path }));
      const status = yield* linear.status;
      const paths = projects.map(({ path }) => path);
      const ids = [...(status.user === null ? [] : [LINEAR]), ...paths].filter(
        (id) => lists.has(id) || problems.has(id),
      );

      const from = ids.flatMap((id) => (lists.has(id) ? [(lists.get(id) as StoredList).issues] : []));
      if (from.length !== merged.from.length || from.some((issues, index) => issues !== merged.from[index])) {
        merged = { from, issues: mergeIssues(from) };
      }
      const sourceOf = (id: string): Source => ({
        tracker: id === LINEAR ? "linear" : "github",
        project: id === LINEAR ? null : id,
        fetchedAt: lists.get(id)?.fetchedAt ?? null,
        problem: problems.get(id) ?? null,
        isWhole: lists.get(id)?.isWhole ?? true,
      });
      return {
        issues: merged.issues,
        sources: ids.map(sourceOf),
        isRefreshing: refreshes > 0,
        dismissed: [...dismissed],
        links: Object.fromEntries([...links].filter(([, project]) => paths.includes(project))),
        projects,
        linear: status,
      } satisfies BacklogState;
    });

    const keepList = Effect.fnUntraced(function* (source: string, listing: Listing | undefined) {
      const { lists } = yield* records;
      const before = lists.get(source)?.issues;
      problems.delete(source);
      if (listing === undefined) {
        lists.delete(source);
      } else {
        // Keeping the same array is what spares every window from being sent it again.
        const isSame = before !== undefined && JSON.stringify(before) === JSON.stringify(listing.issues);
        const fetchedAt = yield* Clock.currentTimeMillis;
        lists.set(source, { ...listing, issues: isSame ? before : listing.issues, fetchedAt });
      }
      yield* Effect.ignore(store.write(saveList(source, lists.get(source))), { log: true });
    });

    const fetchLinear: Fetch = Effect.gen(function* () {
      const { connected, notice } = yield* linear.status;
      if (!connected) {
        return notice === null ? undefined : yield* new LinearFailed({ message: notice });
      }
      return yield* linear.unstarted;
    });

    const refreshSource = Effect.fnUntraced(function* (
      source: string,
      { force, environment }: RefreshRequest,
    ) {
      const now = yield* Clock.currentTimeMillis;
      if (!force && isRecent(triedAt.get(source), now, FRESH_MILLISECONDS)) {
        return;
      }
      const fetch: Fetch =
        source === LINEAR ? fetchLinear : trackers.untaken({ folder: source, environment });
      const result = yield* Effect.result(fetch);
      triedAt.set(source, now);
      if (Result.isSuccess(result)) {
        yield* keepList(source, result.success);
      } else {
        problems.set(source, result.failure.message);
      }
      changed.emit();
    });

    /** It runs to its end even if whoever asked has gone. */
    function inTurn(work: Effect.Effect<void>): Effect.Effect<void> {
      const count = (step: number) =>
        Effect.sync(() => {
          refreshes += step;
          changed.emit();
        });
      const counted = Effect.andThen(count(1), Effect.ensuring(oneAtATime(work), count(-1)));
      return Effect.flatMap(Effect.forkIn(counted, scope, { startImmediately: true }), Fiber.join);
    }

    const refreshAll = Effect.fnUntraced(function* (request: RefreshRequest) {
      const sources = [LINEAR, ...(yield* knownProjects).map(({ path }) => path)];
      yield* Effect.forEach(sources, (source) => refreshSource(source, request), {
        concurrency: SOURCES_AT_ONCE,
      });
    }, inTurn);

    /** Another key may be another organisation's, so the old list goes whether or not a new one comes. */
    const changeAccount = inTurn(
      Effect.andThen(keepList(LINEAR, undefined), refreshSource(LINEAR, { force: true })),
    );
    yield* linear.changes.pipe(
      Stream.drop(1),
      Stream.runForEach(() => changeAccount),
      Effect.forkScoped({ startImmediately: true }),
    );

    const poll = Effect.forever(
      Effect.andThen(refreshAll({}), Effect.sleep(`${limits.backlogRefreshMinutes} minutes`)),
    );
    const states = Stream.mapEffect(
      changed.stream(() => undefined),
      () => state,
    );

    return Backlog.of({
      state,
      changes: Stream.unwrap(Effect.as(Effect.forkScoped(poll, { startImmediately: true }), states)),
      refresh: (request) => Effect.andThen(refreshAll(request), state),

      setDismissed: Effect.fnUntraced(function* (issue, isDismissed) {
        const { dismissed } = yield* records;
        yield* store.write(saveDismissal(issue, isDismissed));
        if (isDismissed) {
          dismissed.add(issue);
        } else {
          dismissed.delete(issue);
        }
        changed.emit();
      }),

      link: Effect.fnUntraced(function* (group, project) {
        const { links } = yield* records;
        yield* store.write(saveLink(group, project));
        links.set(group, project);
        changed.emit();
      }),

      claim: (issue) =>
        Effect.acquireRelease(
          Effect.sync(() => {
            const isFree = !claimed.has(issue);
            claimed.add(issue);
            return isFree;
          }),
          (isMine) => Effect.sync(() => isMine && claimed.delete(issue)),
        ),
    });
  }),
);
