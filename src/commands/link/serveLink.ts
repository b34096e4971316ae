/** The far end of another machine's link. Whoever opened it has signed in by ssh, and so is the user. */

import { randomUUID } from "node:crypto";
import * as Cause from "effect/Cause";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as FiberMap from "effect/FiberMap";
import * as Option from "effect/Option";
import * as Schema from "effect/Schema";
import * as Stream from "effect/Stream";
import type { BridgeTarget, LinkSocket } from "../../../services/Bridge.ts";
import { Home } from "../../../services/Home.ts";
import { Panel } from "../../../services/Panel.ts";
import { Panes } from "../../../services/Panes.ts";
import { Sessions } from "../../../services/Sessions.ts";
import { Windows } from "../../../services/Windows.ts";
import { CommandError } from "../../domain/commands/CommandError.ts";
import type { Caller } from "../../domain/commands/caller.ts";
import { describeBytes, limits } from "../../domain/limits.ts";
import {
  type Asker,
  type FarMessage,
  type Greeting,
  hostInstance,
  LINK_PROTOCOL,
  type LinkRequest,
  NearMessage,
} from "../../domain/remote/protocol.ts";
import { Wire } from "../../domain/remote/Wire.ts";
import { SessionId } from "../../domain/session/session.ts";
import { decodeViewerFrame, encodeFrame } from "../../domain/terminal/frames.ts";
import { chatNews } from "../chat/turns.ts";
import type { Failure } from "../handlers.ts";
import type { Handovers } from "./Handovers.ts";
import { makeReporter } from "./reports.ts";

const TOO_LARGE = `The answer is over the limit of ${describeBytes(limits.linkMessageBytes)}. Ask for less.`;
const NOT_UNDERSTOOD = "Ember there does not know that request. Update it with `ember remote install`.";

const readMessage = Schema.decodeUnknownOption(Schema.fromJsonString(NearMessage));
const readId = Schema.decodeUnknownOption(Schema.fromJsonString(Schema.Struct({ id: Schema.Int })));

export interface FarEnd {
  /** It reaches this machine's own sessions alone. */
  readonly run: BridgeTarget["run"];
  readonly handovers: Handovers;
}

/** Its environment is a login shell's: none of the near machine's variables comes here. */
function callerFor(asker: Asker, userHome: string): Caller {
  const place = { via: "cli", cwd: userHome } as const;
  if (asker.kind === "agent") {
    // What it starts is a sub-agent, of a parent that this host will never see.
    return { ...place, rights: "agent", session: asker.session && SessionId.make(`${asker.session}/link`) };
  }
  const isOrchestrator = asker.kind === "orchestrator";
  return { ...place, rights: isOrchestrator ? "agent" : "person", isOrchestrator, session: null };
}

const perform = Effect.fnUntraced(function* (
  request: LinkRequest,
  { run, handovers }: FarEnd,
  tell: (progress: unknown) => void,
) {
  const { userHome } = yield* Home;
  const person = callerFor({ kind: "person" }, userHome);
  const sessions = yield* Sessions;
  const panel = yield* Panel;

  switch (request.kind) {
    case "run":
      return (yield* run(request.command, request.input, callerFor(request.asker, userHome))).value;
    case "deliver":
      return yield* handovers.deliver(request, person, tell);
    case "answerPanel": {
      const receipt = yield* panel.answer(request.question, request.answer, request.author);
      if (receipt !== null) {
        handovers.note(request.key, receipt.id);
      }
      return receipt === null;
    }
    case "chat": {
      const news = yield* chatNews(SessionId.make(request.session));
      return yield* Effect.as(
        Stream.runForEach(news, (latest) => Effect.sync(() => tell(latest))),
        null,
      );
    }
    case "document":
      return (yield* panel.content(request.document)) ?? null;
    case "reopen":
      return (yield* sessions.reopenById(SessionId.make(request.session))).id;
    default: {
      const { driver } = yield* sessions.resolve(request.session, person);
      return yield* Effect.as(driver[request.kind], null);
    }
  }
});

/** Seen from here, a focused window on the other machine is a window, though nothing is told to it. */
const watchFromAfar = Effect.fnUntraced(function* (session: SessionId) {
  const windows = yield* Windows;
  const window = randomUUID();
  const presence = { window, session, focused: true, isElsewhere: true };
  yield* Stream.runForEach(windows.open(window), ({ kind }) =>
    kind === "welcome" ? windows.report(presence) : Effect.void,
  );
});

function failureOf(id: number, cause: Cause.Cause<Failure>): FarMessage {
  const failure = Option.getOrUndefined(Cause.findErrorOption(cause));
  const kind = failure instanceof CommandError ? failure.kind : "failed";
  return { kind: "failure", id, failure: kind, message: failure?.message ?? "Ember hit a bug." };
}

/** Lasts until the near end hangs up or falls silent. Nothing that it started ends with it. */
export const serveLink = Effect.fnUntraced(function* (socket: LinkSocket, farEnd: FarEnd) {
  const { build, userHome } = yield* Home;
  const panes = yield* Panes;
  const broken = yield* Deferred.make<void>();
  const viewer = panes.connectViewer((frame) => wire.sendFrame(encodeFrame(frame)));
  const wire: Wire = new Wire({
    write: socket.write,
    onLine: (line) => take(line),
    onFrame(encoded) {
      const frame = decodeViewerFrame(encoded);
      return frame && viewer.receive(frame);
    },
    onBroken: () => Deferred.doneUnsafe(broken, Effect.void),
  });
  const send = (message: FarMessage) => wire.send(message);
  const fail = (id: number, message: string) => send({ kind: "failure", id, failure: "failed", message });

  const greeting: Greeting = {
    ember: "link",
    protocol: LINK_PROTOCOL,
    version: build.version,
    instance: hostInstance(),
    now: Date.now(),
    userHome,
  };
  wire.send(greeting);
  const reportNow = yield* makeReporter(send);

  const answer = (id: number, request: LinkRequest) =>
    perform(request, farEnd, (value) => send({ kind: "progress", id, value })).pipe(
      Effect.tap(() => reportNow),
      Effect.matchCause({
        onSuccess: (value) => void (send({ kind: "result", id, value }) || fail(id, TOO_LARGE)),
        onFailure: (cause) => void send(failureOf(id, cause)),
      }),
    );
  const work = yield* FiberMap.make<number | "watching", void, never>();
  const start = yield* FiberMap.runtime(work)<Effect.Services<ReturnType<typeof answer>> | Windows>();

  function take(line: string): void {
    const message = Option.getOrUndefined(readMessage(line));
    if (message === undefined) {
      Option.map(readId(line), ({ id }) => fail(id, NOT_UNDERSTOOD));
    } else if (message.kind === "watching") {
      start("watching", message.session === null ? Effect.void : watchFromAfar(message.session));
    } else {
      start(message.id, message.kind === "cancel" ? Effect.void : answer(message.id, message.request));
    }
  }

  yield* Effect.addFinalizer(() =>
    Effect.sync(() => {
      wire.close();
      viewer.close();
    }),
  );
  yield* Effect.forkScoped(
    Stream.runForEach(panes.blockNews, (news) => Effect.sync(() => send({ kind: "blocks", news }))),
  );
  wire.startBeating();
  socket.onText((text) => wire.take(text));
  yield* Deferred.await(broken);
}, Effect.scoped);
