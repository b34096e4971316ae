/** From starting ssh to Ember's greeting, or to the reason that there was none. */
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Option from "effect/Option";
import * as Schema from "effect/Schema";
import * as Stream from "effect/Stream";
import { limits } from "../../src/domain/limits.ts";
import { Greeting } from "../../src/domain/remote/protocol.ts";
import { BadReport } from "../../src/domain/remote/received.ts";
import {
  CONNECT_SCRIPT,
  explainSshFailure,
  lastWords,
  MISSING_MARK,
  type RemoteSystem,
  readSystem,
  type Setback,
} from "../../src/domain/remote/ssh.ts";
import { Wire } from "../../src/domain/remote/Wire.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { Link, type News } from "./Link.ts";
import { paced } from "./paced.ts";
import type { Ssh } from "./Ssh.ts";

const KEPT_ERROR_CHARACTERS = 4000;

/** What `ember remote serve` prints in place of a greeting. */
const Refusal = Schema.Struct({ ok: Schema.Literal(false), message: Schema.String });
const readFirstLine = Schema.decodeUnknownOption(Schema.fromJsonString(Schema.Union([Greeting, Refusal])));

/** The last two may throw, which ends the link. */
export interface Listener {
  onSystem(system: RemoteSystem): void;
  /** Gives why the link must not be used, if it must not. */
  onGreeting(greeting: Greeting, link: Link): Setback | undefined;
  onNews(news: News): void;
  onFrame(encoded: Uint8Array): void;
}

/** Gives a link that has been greeted. It lasts as long as the scope. */
export const dial = Effect.fnUntraced(function* (ssh: Ssh, listener: Listener) {
  const { name, target } = ssh.machine;
  const peer = yield* ssh.converse(CONNECT_SCRIPT);
  const outcome = yield* Deferred.make<Link, Setback>();
  const giveUp = (setback: Setback) => Deferred.doneUnsafe(outcome, Effect.fail(setback));
  let isGreeted = false;
  let secondsLeft: number = limits.linkSignInSeconds;
  let stderr = "";

  /** A shell's start-up files may print anything first. */
  function takeOpening(line: string): void {
    const system = readSystem(line);
    const first = Option.getOrUndefined(readFirstLine(line));
    if (system !== undefined) {
      secondsLeft = limits.linkStartSeconds;
      listener.onSystem(system);
    } else if (line === MISSING_MARK) {
      const reason = `Ember is not installed on ${name}. Run \`ember remote install ${name}\`.`;
      giveUp({ state: "missing", reason });
    } else if (first !== undefined && "ok" in first) {
      giveUp({ state: "offline", reason: `Ember did not start on ${name}: ${oneLine(first.message, 300)}` });
    } else if (first !== undefined) {
      const setback = listener.onGreeting(first, link);
      isGreeted = setback === undefined;
      Deferred.doneUnsafe(outcome, setback === undefined ? Effect.succeed(link) : Effect.fail(setback));
      wire.startBeating();
    }
  }

  function takeLine(line: string): void {
    if (isGreeted) {
      const news = link.take(line);
      if (news !== undefined) {
        listener.onNews(news);
      }
    } else if (!Deferred.isDoneUnsafe(outcome)) {
      takeOpening(line);
    }
  }

  function end(reason: string): void {
    link.end(reason);
    giveUp({ state: "offline", reason });
  }

  const wire: Wire = new Wire({
    write: peer.write,
    onLine: takeLine,
    onFrame: (encoded) => isGreeted && listener.onFrame(encoded),
    onBroken: end,
  });
  const link: Link = new Link(name, wire);
  yield* Effect.addFinalizer(() => Effect.sync(() => link.end("")));

  function take(text: string): void {
    try {
      wire.take(text);
    } catch (error) {
      const what = error instanceof BadReport ? error.what : "something that is not Ember's";
      end(`${name} sent ${what}.`);
    }
  }

  const readErrors = yield* paced(peer.stderr).pipe(
    Stream.runForEach((text) =>
      Effect.sync(() => {
        stderr = (stderr + text).slice(-KEPT_ERROR_CHARACTERS);
      }),
    ),
    Effect.forkScoped,
  );
  yield* Stream.runForEach(paced(peer.stdout), (text) => Effect.sync(() => take(text))).pipe(
    // A jump host's ssh may hold the pipe open for longer.
    Effect.andThen(Effect.timeoutOption(Fiber.await(readErrors), "300 millis")),
    Effect.andThen(
      Effect.sync(() => {
        giveUp(explainSshFailure(name, target, stderr, ssh.mayAsk));
        link.end(lastWords(stderr));
      }),
    ),
    Effect.forkScoped,
  );

  const timeOut = Effect.gen(function* () {
    while (secondsLeft > 0) {
      yield* Effect.sleep("1 second");
      secondsLeft -= ssh.isAsking ? 0 : 1;
    }
    return yield* Effect.fail<Setback>({
      state: "offline",
      reason: `${name} did not answer. Ember keeps trying.`,
    });
  });
  return yield* Effect.raceFirst(Deferred.await(outcome), timeOut);
});
