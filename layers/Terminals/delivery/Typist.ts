import type * as Duration from "effect/Duration";
import * as Effect from "effect/Effect";
import type { Pane } from "../../../services/Panes.ts";
import type { BriefFailed, ReportProgress } from "../../../services/Sessions.ts";
import { type InputBox, readInputBox } from "../../../src/domain/delivery/inputBox.ts";
import type { Progress } from "../../../src/domain/delivery/progress.ts";
import { briefReasons } from "../../../src/domain/delivery/reasons.ts";
import { BACKSPACE, bracketed, planPastes, type Typing } from "../../../src/domain/delivery/typing.ts";
import type { ScreenRules } from "../../../src/domain/status/rules.ts";
import type { StatusSignal } from "../../../src/domain/status/signals.ts";
import { failBrief } from "./failBrief.ts";
import { lookAfresh, until, within } from "./watchPane.ts";

/** How long an agent may take to show a paste. A busy machine needs seconds. */
const SHOW_PATIENCE = "30 seconds";

/** A box that has scrolled can look the same after a paste, so one in the middle is not waited for long. */
const MIDDLE_PATIENCE = "2 seconds";

/** Between the last paste showing and the Enter, for a list of completions to close. */
const ENTER_AFTER_MILLISECONDS = 60;

/** The input box goes out of view for a frame or two as it grows. */
const REDRAW_PATIENCE = "400 millis";

/** A paste that is late must not be taken for a lost one, and be made twice. */
const UNCOVERED_PATIENCE = "1 second";

const ERASE_LINE = "\x15";

type Obstacle = Extract<Progress, { step: "waiting" }>["on"];

export interface TypistParts {
  readonly pane: Pane;
  readonly typing: Typing;
  readonly rules: ScreenRules;
  readonly report: ReportProgress;
}

/**
 * Puts one brief into an agent's input box. It looks at the screen before each paste and before the
 * Enter, and between that look and the keys nothing else gets a turn.
 */
export class Typist {
  readonly #parts: TypistParts;
  #isTyping = false;
  /** From the first paste on, the box is this brief's. */
  #hasBegun = false;
  #hasBeenShown = false;
  #wasTypedOver = false;
  #sawOthersEnter = false;
  #obstacle: Obstacle | null | undefined;

  constructor(parts: TypistParts) {
    this.#parts = parts;
  }

  /** To be given each of the pane's signals. */
  take(signal: StatusSignal): void {
    if (signal.kind !== "input" || this.#isTyping || !this.#hasBegun) {
      return;
    }
    const { prompt, facts } = this.#parts.pane.tracker();
    this.#wasTypedOver ||= prompt !== "dialog" || this.#box() !== null;
    this.#sawOthersEnter ||= facts.traffic.submitted;
  }

  /** Pastes the brief and presses Enter. `onEnter` is called right before that key. */
  submit(brief: string, onEnter: () => void): Effect.Effect<void, BriefFailed> {
    return Effect.gen({ self: this }, function* () {
      const { typing, report } = this.#parts;
      const { opening, steps } = planPastes(brief, typing);
      yield* this.#whenClear(() => {});
      yield* report({ step: "ready" });

      while (true) {
        yield* this.#pasteOpening(opening);
        if (!(yield* this.#pasteRest(steps))) {
          continue;
        }
        yield* Effect.sleep(typing.enterAfterMilliseconds ?? ENTER_AFTER_MILLISECONDS);
        const box = yield* this.#whenClear(({ isEmpty }) => {
          if (!isEmpty) {
            onEnter();
            this.#type("\r");
          }
        });
        if (!box.isEmpty) {
          return yield* report({ step: "delivered" });
        }
        // A dialog took the text away, unless the key that was meant for the dialog sent it.
        if (this.#sawOthersEnter) {
          return yield* failBrief(briefReasons.boxEmptied);
        }
      }
    });
  }

  /** Whether the brief still stands in the input box, untouched by anyone else. */
  isStillInBox(): boolean {
    return (
      !this.#wasTypedOver && this.#box()?.isEmpty === false && this.#parts.pane.tracker().prompt === "draft"
    );
  }

  pressEnterAgain(): void {
    this.#type("\r");
  }

  /** If the agent has gone without reading the opening paste, the shell has it on its line. */
  eraseFromShell(): void {
    const { pane } = this.#parts;
    if (this.#hasBegun && !this.#hasBeenShown && !this.#wasTypedOver && pane.tracker().agent === null) {
      this.#type(ERASE_LINE);
    }
  }

  /** Makes the empty box this brief's. */
  #pasteOpening(opening: string): Effect.Effect<void, BriefFailed> {
    return Effect.gen({ self: this }, function* () {
      const isThere = (box: InputBox) => box.beforeCursor.endsWith(opening);
      this.#hasBeenShown = false;

      while (!this.#hasBeenShown) {
        this.#hasBegun = false;
        yield* this.#whenClear(() => {
          this.#hasBegun = true;
          this.#type(bracketed(opening));
        });
        if ((yield* this.#awaitPaste(SHOW_PATIENCE, isThere)) === "unseen") {
          return yield* failBrief(briefReasons.notShown);
        }

        // Keys that were typed earlier may only now have been drawn, and then the box is a draft's.
        const box = yield* this.#whenClear((present) => {
          if (isThere(present) && present.beforeCursor !== opening) {
            this.#type(BACKSPACE);
          }
        });
        this.#hasBeenShown = box.beforeCursor === opening;
      }
    });
  }

  /** False if the box was emptied on the way, so that it has to start over. */
  #pasteRest(steps: ReadonlyArray<string>): Effect.Effect<boolean, BriefFailed> {
    return Effect.gen({ self: this }, function* () {
      for (let index = 0; index < steps.length; ) {
        const before = yield* this.#whenClear(({ isEmpty }) => isEmpty || this.#type(steps[index] ?? ""));
        if (before.isEmpty) {
          return false;
        }

        const patience = index === steps.length - 1 ? SHOW_PATIENCE : MIDDLE_PATIENCE;
        const hasGrown = ({ isEmpty, look }: InputBox) => !isEmpty && look !== before.look;
        if ((yield* this.#awaitPaste(patience, hasGrown)) !== "swallowed") {
          index++;
        }
      }
      return true;
    });
  }

  /** Waits for the box to show a paste. It is `swallowed` if something covered the box, and it never did. */
  #awaitPaste(
    patience: Duration.Input,
    showsIt: (box: InputBox) => boolean,
  ): Effect.Effect<"shown" | "swallowed" | "unseen", BriefFailed> {
    return Effect.gen({ self: this }, function* () {
      const { pane } = this.#parts;
      const isShown = () => {
        const box = this.#box();
        return this.#wasTypedOver || (box !== null && showsIt(box));
      };
      // A frame that is half drawn covers nothing.
      const isCovered = () => this.#box() === null && !pane.tracker().facts.visit?.sight.doubtful;

      if (!(yield* within(pane, patience, () => isShown() || isCovered()))) {
        return "unseen";
      }
      yield* this.#whenClear(() => {});
      return (yield* within(pane, UNCOVERED_PATIENCE, isShown)) ? "shown" : "swallowed";
    });
  }

  /** Waits until keys would go to the input box and nowhere else, and calls `act` in that instant. */
  #whenClear(act: (box: InputBox) => void): Effect.Effect<InputBox, BriefFailed> {
    return Effect.gen({ self: this }, function* () {
      const { pane } = this.#parts;
      while (true) {
        if (!this.#hasBegun && this.#findObstacle() === null) {
          yield* this.#tell(null);
          yield* pane.settle;
        }
        yield* lookAfresh(pane);
        if (this.#wasTypedOver) {
          return yield* failBrief(briefReasons.typedOver);
        }

        const obstacle = this.#findObstacle();
        const box = this.#box();
        if (obstacle === null && box !== null) {
          act(box);
          return box;
        }

        const hasPassed = () => this.#findObstacle() !== obstacle || this.#wasTypedOver;
        if (!this.#hasBegun || !(yield* within(pane, REDRAW_PATIENCE, hasPassed))) {
          yield* this.#tell(obstacle);
          yield* until(pane, hasPassed);
          yield* this.#tell(this.#findObstacle());
        }
      }
    });
  }

  #findObstacle(): Obstacle | null {
    const { prompt, status } = this.#parts.pane.tracker();
    if (prompt === "absent") {
      return "starting";
    }
    if (prompt === "ready" || (prompt === "draft" && this.#hasBegun)) {
      return this.#box() === null ? "starting" : null;
    }
    return prompt === "dialog" && status.state === "working" ? "busy" : prompt;
  }

  #tell(obstacle: Obstacle | null): Effect.Effect<void> {
    if (obstacle === this.#obstacle) {
      return Effect.void;
    }
    this.#obstacle = obstacle;
    if (obstacle === null) {
      return this.#parts.report({ step: "typing" });
    }
    return this.#parts.report(this.#hasBeenShown ? { step: "held" } : { step: "waiting", on: obstacle });
  }

  #box(): InputBox | null {
    return readInputBox(this.#parts.pane.tracker(), this.#parts.rules);
  }

  #type(keys: string): void {
    this.#isTyping = true;
    this.#parts.pane.type(keys);
    this.#isTyping = false;
  }
}
