import * as Effect from "effect/Effect";
import type { Pane } from "../../../services/Panes.ts";
import type { BriefFailed, ReportProgress } from "../../../services/Sessions.ts";
import { briefReasons } from "../../../src/domain/delivery/reasons.ts";
import { readReplyTo } from "../../../src/domain/delivery/screenReply.ts";
import { NEW_TURN, noteSignal, type TurnRecord } from "../../../src/domain/delivery/turnRecord.ts";
import { plainReasons } from "../../../src/domain/status/reasons.ts";
import type { ScreenRules } from "../../../src/domain/status/rules.ts";
import type { StatusSignal } from "../../../src/domain/status/signals.ts";
import type { StatusChange } from "../../../src/domain/status/status.ts";
import { failBrief } from "./failBrief.ts";
import type { Typist } from "./Typist.ts";
import { lookAfresh, until, within } from "./watchPane.ts";

/** With no sign of a turn for this long, the screen is looked at again, up to so many times. */
const START_PATIENCE = "3 seconds";
const START_LOOKS = 10;
const MOST_FURTHER_ENTERS = 2;

/** A hook is a process of its own, and may report well after the agent has said that it is done. */
const REPLY_PATIENCE = "3 seconds";

/** The reply may be drawn a frame after the state has changed, and an error's words later than its report. */
const DRAW_PATIENCE = "200 millis";

/** A turn that seems to have been stopped may only be between two signals. */
const STOP_PATIENCE = "1500 millis";

export interface FollowerParts {
  readonly pane: Pane;
  readonly rules: ScreenRules;
  readonly typist: Typist;
  readonly brief: string;
  readonly report: ReportProgress;
}

/** Follows the turn that one brief begins, to its reply. */
export class TurnFollower {
  readonly #parts: FollowerParts;
  /** Null until the Enter. */
  #turn: TurnRecord | null = null;
  #wasUnseen = false;
  #changeBefore: StatusChange | undefined;
  #replyBefore: string | null = null;
  /** The screen's reply when the prompt came free, since a later turn draws over it. */
  #lingeringReply: string | null = null;

  constructor(parts: FollowerParts) {
    this.#parts = parts;
  }

  /** To be called right before the Enter. */
  begin(): void {
    this.#turn = NEW_TURN;
    this.#changeBefore = this.#parts.pane.tracker().changes.at(-1);
    this.#replyBefore = this.#replyOnScreen();
  }

  /** To be given each of the pane's signals. */
  take(signal: StatusSignal): void {
    this.#turn &&= noteSignal(this.#turn, signal, this.#parts.pane.tracker());
  }

  /** Gives the reply. */
  get follow(): Effect.Effect<string | null, BriefFailed> {
    return Effect.gen({ self: this }, function* () {
      const { pane, report } = this.#parts;
      yield* this.#awaitStart;
      yield* report({ step: "started" });

      while (true) {
        yield* until(pane, () => this.#isAtRest() || this.#turn?.hasLingered === true);
        if (!this.#isAtRest()) {
          this.#lingeringReply = this.#replyOnScreen();
          yield* report({ step: "background" });
          yield* until(pane, () => this.#isAtRest() || this.#turn?.isSuperseded === true);
        }
        if (this.#turn?.isSuperseded) {
          return this.#turn.told?.reply ?? this.#lingeringReply;
        }
        if (this.#isDone()) {
          const { inputAt } = pane.tracker().facts.traffic;
          const reply = yield* this.#collectReply;
          // A prompt that was queued during start-up shows as a turn of its own, just before the real one.
          const hasResumed = !this.#isAtRest() && pane.tracker().facts.traffic.inputAt === inputAt;
          if (reply !== null || this.#turn?.told || !hasResumed) {
            return reply;
          }
          continue;
        }

        const isError = pane.tracker().status.state === "error";
        const goesOn = () => !this.#isAtRest() || this.#isDone();
        if (!(yield* within(pane, isError ? DRAW_PATIENCE : STOP_PATIENCE, goesOn))) {
          const { reason } = pane.tracker().status;
          return yield* failBrief(reason === plainReasons.idle ? briefReasons.stopped : reason);
        }
      }
    });
  }

  get #awaitStart(): Effect.Effect<void, BriefFailed> {
    return Effect.gen({ self: this }, function* () {
      const { pane, typist } = this.#parts;
      const hasBegun = () => this.#turn?.hasStarted === true || this.#hasNewError();
      let furtherEnters = 0;

      for (let look = 0; look < START_LOOKS; look++) {
        yield* within(pane, START_PATIENCE, hasBegun);
        yield* lookAfresh(pane);
        if (hasBegun()) {
          return;
        }
        if (typist.isStillInBox() && furtherEnters++ < MOST_FURTHER_ENTERS) {
          typist.pressEnterAgain();
        } else if (this.#hasRepliedUnseen()) {
          this.#wasUnseen = true;
          return;
        }
      }
      return yield* failBrief(typist.isStillInBox() ? briefReasons.notSubmitted : briefReasons.noTurn);
    });
  }

  get #collectReply(): Effect.Effect<string | null, BriefFailed> {
    return Effect.gen({ self: this }, function* () {
      const { pane } = this.#parts;
      const visit = pane.tracker().facts.visit;
      // An agent that has got through a whole turn without a hook or a transcript has none.
      const isSilent = visit?.claim === null && this.#replyBefore !== null;

      yield* within(pane, isSilent ? DRAW_PATIENCE : REPLY_PATIENCE, () => {
        return typeof this.#turn?.told?.reply === "string" || !this.#isDone();
      });
      const { state, reason } = pane.tracker().status;
      if (state === "error") {
        return yield* failBrief(reason);
      }

      yield* lookAfresh(pane);
      return this.#turn?.told?.reply ?? this.#replyOnScreen();
    });
  }

  /** A whole turn can pass between two samples of the screen. */
  #hasRepliedUnseen(): boolean {
    const reply = this.#replyOnScreen();
    return this.#parts.pane.tracker().prompt === "ready" && reply !== null && reply !== this.#replyBefore;
  }

  /** A request can fail faster than any sign of work is seen. */
  #hasNewError(): boolean {
    const { status, changes } = this.#parts.pane.tracker();
    return status.state === "error" && changes.at(-1) !== this.#changeBefore;
  }

  #isAtRest(): boolean {
    const { state } = this.#parts.pane.tracker().status;
    const isNews = this.#turn?.hasWorked || this.#turn?.told || this.#wasUnseen || this.#hasNewError();
    return Boolean(isNews) && state !== "working" && state !== "question";
  }

  #isDone(): boolean {
    const { status, doneSeen } = this.#parts.pane.tracker();
    return status.state === "done" || (status.state === "idle" && (doneSeen || this.#wasUnseen));
  }

  #replyOnScreen(): string | null {
    const { pane, brief, rules } = this.#parts;
    const { screen } = pane.tracker().facts;
    return screen && readReplyTo(brief, screen, rules);
  }
}
