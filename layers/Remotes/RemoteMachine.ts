import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import * as Semaphore from "effect/Semaphore";
import type { Panel } from "../../services/Panel.ts";
import type { DriverHost, Sessions } from "../../services/Sessions.ts";
import type { BlockNews, BlockSummary } from "../../src/domain/blocks/block.ts";
import { Pacer } from "../../src/domain/events/Pacer.ts";
import { limits } from "../../src/domain/limits.ts";
import { readRemoteId, unqualified } from "../../src/domain/remote/ids.ts";
import type { Machine } from "../../src/domain/remote/machine.ts";
import type { SessionNews, SessionReport } from "../../src/domain/remote/protocol.ts";
import { ownBlockNews, ownId, ownReport, ownWindows, type Source } from "../../src/domain/remote/received.ts";
import { type PaneId, SessionId } from "../../src/domain/session/session.ts";
import type { UsageSnapshot } from "../../src/domain/usage/usage.ts";
import { Channels } from "./Channels.ts";
import { Connector, type ConnectorParts, type Follower } from "./Connector.ts";
import type { Link, News } from "./Link.ts";
import { PanelCopier } from "./PanelCopier.ts";
import { RemoteSession, type SavedRemote, savedOf } from "./RemoteSession.ts";
import type { MachineRecord } from "./records.ts";

export const DRIVER = "remote";

export interface MachineParts extends Omit<ConnectorParts, "follower"> {
  readonly sessions: Sessions["Service"];
  readonly panel: Panel["Service"];
  /** `describe` or `usage` may give something new. */
  changed(): void;
  tellBlocks(news: BlockNews): void;
}

/** One machine's sessions as cards here. That machine decides which there are. */
export class RemoteMachine implements Follower {
  readonly connector: Connector;
  readonly channels = new Channels();
  readonly blocks = new Map<PaneId, BlockSummary>();
  readonly #parts: MachineParts;
  readonly #panels: PanelCopier;
  readonly #drivers = new Map<SessionId, RemoteSession>();
  /** Closed here, and not yet there. */
  readonly #leaving = new Set<SessionId>();
  /** Closed here only because they have gone there. */
  readonly #gone = new Set<SessionId>();
  /** Reopened here, and not yet there. */
  readonly #returning = new Set<SessionId>();
  /** A child is never a parent, so no report can make a ring of cards. */
  readonly #roles = new Map<SessionId, "parent" | "child">();
  readonly #cardWork = Semaphore.makeUnsafe(1);
  readonly #panelWork = Semaphore.makeUnsafe(1);
  readonly #pacers: ReadonlyArray<Pacer>;
  #reports: ReadonlyMap<SessionId, SessionReport> = new Map();
  #windows: UsageSnapshot["windows"] = [];
  /** The link that the reports came by. */
  #reportedBy: Link | undefined;
  #toldWatching: { readonly link: Link | undefined; readonly session: string | null } | undefined;

  constructor(record: MachineRecord, parts: MachineParts) {
    this.#parts = parts;
    this.#panels = new PanelCopier(parts.panel);
    this.#pacers = [this.#matchCards, this.#copyPanels].map((look) => new Pacer(look, parts.fork));
    this.connector = new Connector(record, { ...parts, follower: () => this });
    this.connector.changes.listen(() => this.#followLink());
  }

  describe(): Machine {
    return { ...this.connector.describe(), sessions: this.#drivers.size };
  }

  usage(): UsageSnapshot {
    const sessions = [...this.#reports.values()].flatMap(({ usage }) => usage ?? []);
    return { sessions, windows: this.#windows };
  }

  takeNews(news: News, source: Source): void {
    if (news.kind === "sessions") {
      this.#takeSessions(news, source);
      return;
    }

    const blocks = ownBlockNews(news.news, source);
    if (blocks.isFirst || this.blocks.size > 2 * limits.panes) {
      this.blocks.clear();
    }
    for (const summary of blocks.panes) {
      this.blocks.set(summary.pane, summary);
    }
    this.#parts.tellBlocks(blocks);
  }

  takeFrame(encoded: Uint8Array): void {
    this.channels.fromMachine(encoded);
  }

  untilShown(link: Link): Effect.Effect<void> {
    return Effect.andThen(
      this.connector.until(() => this.#reportedBy === link),
      this.#matchCards,
    );
  }

  /** The cards alone, which never wait for a large document. */
  get cardsCaughtUp(): Effect.Effect<void> {
    return this.#matchCards;
  }

  /** `isReopened` is false for one that the last host left. */
  makeDriver(
    host: DriverHost,
    saved: SavedRemote,
    isReopened = false,
  ): Effect.Effect<RemoteSession, never, Scope.Scope> {
    const { id } = host;
    const make = () => {
      const parts = {
        host,
        saved,
        connector: this.connector,
        catchUp: Effect.andThen(this.#matchCards, this.#copyPanels),
        discard: this.#closeThere(id),
        watchedChanged: () => queueMicrotask(() => this.#tellWatching()),
        fork: this.#parts.fork,
      };
      const driver = new RemoteSession(parts, this.#reports.get(id));
      this.#drivers.set(id, driver);
      if (isReopened) {
        this.#returning.add(id);
      }
      this.#parts.changed();
      return driver;
    };
    const release = () => {
      this.#drivers.delete(id);
      this.#returning.delete(id);
      this.#leaving.add(id);
      this.#tellWatching();
      this.#parts.changed();
    };
    return Effect.acquireRelease(Effect.sync(make), () => Effect.sync(release));
  }

  /** Drops the link, and touches no card from then on. */
  get stop(): Effect.Effect<void> {
    return Effect.gen({ self: this }, function* () {
      yield* this.connector.pause;
      for (const pacer of this.#pacers) {
        pacer.stop();
      }
      yield* this.#cardWork.withPermit(Effect.void);
    });
  }

  /** Its sessions go on there. */
  get removeCards(): Effect.Effect<void> {
    const { name } = this.connector.record;
    const { sessions } = this.#parts;
    return Effect.gen({ self: this }, function* () {
      yield* Effect.forEach([...this.#drivers.keys()], (id) => this.#closeHere(id));
      const own = (yield* sessions.closed).filter((id) => readRemoteId(id)?.machine === name);
      yield* Effect.forEach(own, sessions.forget);
    });
  }

  #takeSessions({ present, changed, windows }: SessionNews, source: Source): void {
    const reports = changed.map((report) => ownReport(report, source));
    const known = new Map([...this.#reports, ...reports.map((report) => [report.card.id, report] as const)]);
    const listed = present.flatMap((id) => known.get(ownId(id, source)) ?? []);
    this.#reports = new Map(listed.map((report) => [report.card.id, report]));
    this.#windows = ownWindows(windows, source);

    for (const report of reports) {
      this.#drivers.get(report.card.id)?.take(report);
    }
    if (this.#reportedBy !== this.connector.greeted) {
      this.#reportedBy = this.connector.greeted;
      this.#panels.forget();
      this.connector.changes.emit();
    }
    this.#lookSoon();
    this.#parts.changed();
  }

  #lookSoon(): void {
    for (const pacer of this.#pacers) {
      pacer.within(0);
    }
  }

  #followLink(): void {
    this.channels.setLink(this.connector.link);
    this.#tellWatching();
    for (const driver of this.#drivers.values()) {
      driver.take(undefined);
    }
    this.#parts.changed();
  }

  #tellWatching(): void {
    const { link } = this.connector;
    const [watched] = [...this.#drivers].find(([, driver]) => driver.isWatched) ?? [];
    const session = watched === undefined ? null : SessionId.make(unqualified(watched));
    if (link !== this.#toldWatching?.link || session !== this.#toldWatching?.session) {
      this.#toldWatching = { link, session };
      link?.tell({ kind: "watching", session });
    }
  }

  /** Reports are acted on only while the link that brought them is up. */
  get #reportingLink(): Link | undefined {
    return this.#reportedBy?.isUp ? this.#reportedBy : undefined;
  }

  get #matchCards(): Effect.Effect<void> {
    const match = Effect.gen({ self: this }, function* () {
      const link = this.#reportingLink;
      if (link === undefined) {
        return;
      }
      for (const id of [...this.#drivers.keys()].filter((open) => !this.#reports.has(open))) {
        yield* this.#returning.has(id) ? this.#reopenThere(link, id) : this.#closeHere(id);
      }
      for (const [id, report] of this.#reports) {
        this.#returning.delete(id);
        if (!this.#drivers.has(id) && !this.#leaving.has(id)) {
          yield* this.#addCard(report);
        }
      }
    });
    return this.#cardWork.withPermit(match);
  }

  get #copyPanels(): Effect.Effect<void> {
    const copy = Effect.suspend(() => {
      const link = this.#reportingLink;
      const shown = [...this.#reports].filter(([id]) => this.#drivers.has(id));
      return link === undefined
        ? Effect.void
        : this.#panels.copyAll(link, new Map(shown.map(([id, { panel }]) => [id, panel])));
    });
    return this.#panelWork.withPermit(Effect.andThen(this.#matchCards, copy));
  }

  #addCard({ card }: SessionReport): Effect.Effect<void> {
    return Effect.gen({ self: this }, function* () {
      const { id, parent } = card;
      const { sessions } = this.#parts;
      if (parent && parent !== id && this.#roles.get(parent) !== "child" && !this.#roles.has(id)) {
        this.#roles.set(parent, "parent").set(id, "child");
        yield* sessions.nest(id, parent);
      }
      const make = (host: DriverHost) => this.makeDriver(host, savedOf(card));
      yield* Effect.ignore(sessions.add({ id, name: undefined, driver: DRIVER, make }));
      // A report may have come while the card was being added.
      this.#drivers.get(id)?.take(this.#reports.get(id));
    });
  }

  #closeHere(id: SessionId): Effect.Effect<void> {
    this.#gone.add(id);
    return this.#parts.sessions.close(id);
  }

  #closeThere(id: SessionId): Effect.Effect<void> {
    return Effect.gen({ self: this }, function* () {
      const { link } = this.connector;
      if (!this.#gone.delete(id) && link !== undefined) {
        const input = { session: unqualified(id) };
        yield* Effect.ignore(link.call({ kind: "run", command: "close", input, asker: { kind: "person" } }));
      }
      this.#leaving.delete(id);
      this.#lookSoon();
    });
  }

  /** One that cannot come back is forgotten, so that `reopen` goes on to the one before it. */
  #reopenThere(link: Link, id: SessionId): Effect.Effect<void> {
    const forget = Effect.suspend(() => Effect.andThen(this.#closeHere(id), this.#parts.sessions.forget(id)));
    return link.call({ kind: "reopen", session: unqualified(id) }).pipe(
      Effect.flatMap(() => (this.#reports.has(id) ? Effect.void : forget)),
      Effect.catchTags({ CommandError: () => forget, LinkLost: () => Effect.void }),
    );
  }
}
