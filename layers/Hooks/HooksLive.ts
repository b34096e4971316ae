import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as FiberHandle from "effect/FiberHandle";
import * as FiberSet from "effect/FiberSet";
import * as Layer from "effect/Layer";
import * as Scope from "effect/Scope";
import { Checkpoints } from "../../services/Checkpoints.ts";
import { Hooks } from "../../services/Hooks.ts";
import { Processes } from "../../services/Processes.ts";
import { Transcripts } from "../../services/Transcripts.ts";
import { Usage } from "../../services/Usage.ts";
import { maybeText, shape } from "../../src/domain/json/shape.ts";
import { probeProcess } from "../../src/domain/process/probe.ts";
import type { StatusSignal } from "../../src/domain/status/signals.ts";
import { AttachedAgent } from "./AttachedAgent.ts";
import { findHeldConversation } from "./heldConversation.ts";
import { findStrayConversation } from "./strayConversation.ts";

/** A turn may be in its transcript this much sooner than on its card. */
const TURN_NOTICED_MILLISECONDS = 1000;

const prompted = shape({ prompt: maybeText });

const make = Effect.gen(function* () {
  const transcripts = yield* Transcripts;
  const processes = yield* Processes;
  const usage = yield* Usage;
  const checkpoints = yield* Checkpoints;
  const run = yield* FiberSet.makeRuntime<never>();
  const launches = new Map<string, { readonly attached: AttachedAgent; readonly pid: number }>();

  /** The newest launch in a pane is the one that is in front; an older one is suspended behind it. */
  function isInFront(attached: AttachedAgent): boolean {
    const isRival = (other: AttachedAgent) => other.pane === attached.pane && other.agent === attached.agent;
    return [...launches.values()].findLast((launch) => isRival(launch.attached))?.attached === attached;
  }

  function forgetIfEnded(id: string): void {
    const launch = launches.get(id);
    if (launch && probeProcess(launch.pid) !== "own") {
      launches.delete(id);
      run(Effect.andThen(launch.attached.catchUp, Scope.close(launch.attached.scope, Exit.void)));
    }
  }

  const watchPane = Effect.fnUntraced(function* (attached: AttachedAgent, pid: number) {
    const { id } = attached.attachment;
    const search = yield* FiberHandle.makeRuntime<never>();
    const isAnothers = (conversation: string) =>
      [...launches.values()].some(
        (other) => other.attached !== attached && other.attached.conversation === conversation,
      );

    let wasWorking = false;

    function onSignal(signal: StatusSignal): void {
      const isNews = signal.kind === "exit" || signal.kind === "launch" || signal.kind === "foreground";
      if (isNews || (signal.kind === "shellMark" && !attached.holdsPane)) {
        forgetIfEnded(id);
      }
      if (!attached.holdsPane || !launches.has(id)) {
        return;
      }
      if (attached.pane.facts().conversation === null && isInFront(attached)) {
        attached.claimPane();
      }
      if (signal.kind === "input" && signal.text.includes("\r") && attached.agent.attach.transcript?.strays) {
        search(findStrayConversation(attached, transcripts, isAnothers, Date.now()));
      }

      const isWorking = attached.pane.tracker().status.state === "working";
      if (isWorking && !wasWorking && attached.agent.attach.transcript?.heldOpen) {
        search(findHeldConversation(attached, processes, pid, Date.now() - TURN_NOTICED_MILLISECONDS));
      }
      wasWorking = isWorking;
    }

    const unsubscribe = attached.pane.onSignal(onSignal);
    yield* Effect.addFinalizer(() =>
      Effect.sync(() => {
        unsubscribe();
        launches.delete(id);
      }),
    );
  });

  return Hooks.of({
    listen: Effect.fnUntraced(function* (pane, agent, attachment, pid) {
      const attached = new AttachedAgent(pane, agent, attachment, transcripts);
      launches.set(attachment.id, { attached, pid });
      // The id of a new conversation is among Ember's own additions.
      const { conversation, args } = attachment;
      const resumes = conversation !== undefined && !args.some((word) => word.includes(conversation));
      pane.signal({ kind: "launch", agent: agent.id, resumes });
      yield* Scope.provide(watchPane(attached, pid), attached.scope);
      yield* attached.startMetering(usage, resumes);
      yield* attached.enterConversation(attachment.conversation);
    }, Effect.uninterruptible),

    report: Effect.fnUntraced(function* (pane, launch, event, payload) {
      const attached = launches.get(launch)?.attached;
      if (attached?.pane.id === pane.id && (yield* attached.takeHook(event, payload))) {
        // The agent waits for its hook, so it edits nothing meanwhile.
        yield* checkpoints.holdTurn(pane.session, prompted(payload)?.prompt ?? "");
      }
    }),
  });
});

export const HooksLive = Layer.effect(Hooks, make);
