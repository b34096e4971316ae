import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Semaphore from "effect/Semaphore";
import * as Stream from "effect/Stream";
import type { Home } from "../../services/Home.ts";
import type { Processes } from "../../services/Processes.ts";
import { type CommandError, failed } from "../../src/domain/commands/CommandError.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import type { Environment } from "../../src/domain/host/localProtocol.ts";
import { limits } from "../../src/domain/limits.ts";
import { type LinkState, type Machine, notConnected } from "../../src/domain/remote/machine.ts";
import { type Greeting, hostInstance } from "../../src/domain/remote/protocol.ts";
import { clockOffset, type Source } from "../../src/domain/remote/received.ts";
import type { RemoteSystem, Setback } from "../../src/domain/remote/ssh.ts";
import { type Comparison, compareVersions } from "../../src/domain/remote/versions.ts";
import { MINUTE_MILLISECONDS } from "../../src/domain/time/durations.ts";
import { dial } from "./dial.ts";
import { install } from "./install.ts";
import type { Link, News } from "./Link.ts";
import type { MachineRecord } from "./records.ts";
import { Ssh } from "./Ssh.ts";

const FIRST_RETRY_MILLISECONDS = 500;

/** A link that ends sooner than this counts as one more failure, so a broken far end is not hammered. */
const STEADY_MILLISECONDS = 10_000;

/** What follows a machine's link. The two that take something may throw, which ends it. */
export interface Follower {
  takeNews(news: News, source: Source): void;
  takeFrame(encoded: Uint8Array): void;
  /** Waits until the first news of this link is on the cards. */
  untilShown(link: Link): Effect.Effect<void>;
}

export interface ConnectorParts {
  readonly home: Home["Service"];
  readonly processes: Processes["Service"];
  fork(effect: Effect.Effect<void>): Fiber.Fiber<void>;
  follower(): Follower;
}

export interface Attempt {
  readonly isAttended: boolean;
  readonly environment?: Environment | undefined;
  readonly install?: { readonly restart: boolean };
}

/** Keeps one machine connected, and knows why it is not. */
export class Connector {
  record: MachineRecord;
  readonly changes = new Emitter<void>();
  /** Set from the greeting on. `link` is what callers use, and is set once the cards are up to date. */
  greeted: Link | undefined;
  /** Of the far end's process. */
  instance = "";
  ssh: Ssh | undefined;
  source: Source;
  readonly #parts: ConnectorParts;
  readonly #switching = Semaphore.makeUnsafe(1);
  #standing: Setback = { state: "connecting", reason: "" };
  #system: RemoteSystem | undefined;
  #version: (Comparison & Pick<Greeting, "version">) | undefined;
  /** The last caller's, which names their ssh-agent. It is never stored. */
  #environment: Environment | undefined;
  #running: Fiber.Fiber<void> | undefined;

  constructor(record: MachineRecord, parts: ConnectorParts) {
    this.record = record;
    this.#parts = parts;
    this.source = { machine: record.name, userHome: "", clockOffset: 0 };
  }

  get state(): LinkState {
    return this.ssh?.isAsking ? "asking" : this.#standing.state;
  }

  get link(): Link | undefined {
    return this.state === "connected" && this.greeted?.isUp ? this.greeted : undefined;
  }

  describe(): Omit<Machine, "sessions"> {
    const { name, target } = this.record;
    const prompt = this.ssh?.prompt ?? null;
    const asking = `ssh has a question. Answer it in Settings › Machines, or run \`ember remote connect ${name}\` in a terminal.`;
    return {
      name,
      target,
      state: this.state,
      reason: prompt === null ? this.#standing.reason : asking,
      version: this.#version?.version ?? null,
      older: this.#version?.older ?? null,
      prompt,
    };
  }

  get requireLink(): Effect.Effect<Link, CommandError> {
    return Effect.suspend(() => {
      const { link } = this;
      return link === undefined ? Effect.fail(failed(notConnected(this.describe()))) : Effect.succeed(link);
    });
  }

  get untilLinked(): Effect.Effect<Link> {
    return Effect.suspend(() => {
      const { link } = this;
      const later = Effect.andThen(
        this.until(() => this.link !== undefined),
        () => this.untilLinked,
      );
      return link === undefined ? later : Effect.succeed(link);
    });
  }

  until(holds: () => boolean): Effect.Effect<void> {
    const changes = this.changes.stream(() => undefined);
    return Stream.runForEachWhile(changes, () => Effect.sync(() => !holds()));
  }

  /** Gives up whatever is under way first. */
  begin(attempt: Attempt): Effect.Effect<void> {
    const { name } = this.record;
    this.#environment = attempt.environment ?? this.#environment;
    const standing: Setback = attempt.install
      ? { state: "installing", reason: `Packing Ember for ${name}.` }
      : { state: "connecting", reason: "" };
    return this.#switchTo(standing, this.#stayConnected(attempt));
  }

  get pause(): Effect.Effect<void> {
    const { name } = this.record;
    const reason = `${name} is disconnected. Run \`ember remote connect ${name}\` to connect.`;
    return this.#switchTo({ state: "paused", reason }, Effect.void);
  }

  #switchTo(standing: Setback, work: Effect.Effect<void>): Effect.Effect<void> {
    return Effect.gen({ self: this }, function* () {
      yield* this.#running ? Fiber.interrupt(this.#running) : Effect.void;
      this.ssh = undefined;
      this.#stand(standing);
      this.#running = this.#parts.fork(work);
    }).pipe(Effect.uninterruptible, (switching) => this.#switching.withPermit(switching));
  }

  #stand(standing: Setback): void {
    this.#standing = standing;
    this.changes.emit();
  }

  #newSsh(isAttended: boolean): Ssh {
    const { home, processes } = this.#parts;
    const onPrompt = () => this.changes.emit();
    const environment = this.#environment;
    this.ssh = new Ssh({ machine: this.record, home, processes, environment, isAttended, onPrompt });
    return this.ssh;
  }

  #stayConnected(first: Attempt): Effect.Effect<void> {
    return Effect.gen({ self: this }, function* () {
      let attempt = first;
      for (let failures = 0; ; failures++) {
        const startedAt = performance.now();
        const setback = yield* Effect.flip(Effect.andThen(this.#install(attempt), this.#connect(attempt)));
        failures =
          this.state === "connected" && performance.now() - startedAt > STEADY_MILLISECONDS ? 0 : failures;
        this.ssh = undefined;
        this.#stand(setback);

        // An update that failed has left the Ember that was there.
        const mayMend = setback.state === "offline" || (attempt.install && this.#version?.canTalk);
        const soon = Math.min(FIRST_RETRY_MILLISECONDS * 2 ** failures, limits.linkRetrySeconds * 1000);
        yield* Effect.sleep(mayMend ? soon : limits.linkBlockedMinutes * MINUTE_MILLISECONDS);
        attempt = { isAttended: false };
      }
    });
  }

  #install({ install: wanted, isAttended }: Attempt): Effect.Effect<void, Setback> {
    if (wanted === undefined) {
      return Effect.void;
    }
    const { home, processes } = this.#parts;
    const say = (reason: string) => this.#stand({ state: "installing", reason });
    const ssh = this.#newSsh(isAttended);
    return install({ ssh, home, processes, system: this.#system, restart: wanted.restart, say });
  }

  /** Lasts as long as the link does. */
  #connect({ isAttended }: Attempt): Effect.Effect<never, Setback> {
    return Effect.gen({ self: this }, function* () {
      const follower = this.#parts.follower();
      const link = yield* dial(this.#newSsh(isAttended), {
        onSystem: (system) => {
          this.#system = system;
        },
        onGreeting: (greeting, greeted) => this.#takeGreeting(greeting, greeted),
        onNews: (news) => follower.takeNews(news, this.source),
        onFrame: (encoded) => follower.takeFrame(encoded),
      });

      const advice = this.#version?.advice ?? "";
      const shown = Effect.map(follower.untilShown(link), () =>
        this.#stand({ state: "connected", reason: advice }),
      );
      const tooLate = Effect.sync(() => link.end("It did not list its sessions."));
      yield* Effect.forkScoped(
        Effect.timeoutOrElse(shown, { duration: limits.linkStartSeconds * 1000, orElse: () => tooLate }),
      );

      const why = yield* link.untilEnded;
      const reason = ["The link was lost.", why, "Ember keeps trying.", advice].filter(Boolean).join(" ");
      return yield* Effect.fail<Setback>({ state: "offline", reason });
    }).pipe(Effect.scoped);
  }

  #takeGreeting(greeting: Greeting, link: Link): Setback | undefined {
    const { name } = this.record;
    if (greeting.instance === hostInstance()) {
      const reason = `${name} is this very Ember. Run \`ember remote remove ${name}\`.`;
      return { state: "mismatch", reason };
    }

    const comparison = compareVersions(name, this.#parts.home.build.version, greeting);
    this.#version = { ...comparison, version: greeting.version };
    if (!comparison.canTalk) {
      return { state: "mismatch", reason: `The two cannot talk. ${comparison.advice}` };
    }

    const offset = clockOffset(this.source.clockOffset, Date.now() - greeting.now);
    this.source = { machine: name, userHome: greeting.userHome, clockOffset: offset };
    this.instance = greeting.instance;
    this.greeted = link;
    return undefined;
  }
}
