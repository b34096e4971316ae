import * as Effect from "effect/Effect";
import type { Pane } from "../../../services/Panes.ts";
import { BriefFailed, type ReportProgress } from "../../../services/Sessions.ts";
import { type InputBox, readInputBox } from "../../../src/domain/delivery/onScreen.ts";
import type { Progress } from "../../../src/domain/delivery/progress.ts";
import { briefReasons } from "../../../src/domain/delivery/reasons.ts";
import { bracketed, planPastes, type Typing } from "../../../src/domain/delivery/typing.ts";
import type { ScreenRules } from "../../../src/domain/status/rules.ts";
import type { StatusSignal } from "../../../src/domain/status/signals.ts";
import { lookAfresh, until, within } from "./watchPane.ts";

/** How long an agent may take to show a paste. A busy machine needs seconds. */
const SHOW_PATIENCE = "30 seconds";

/** A box that has scrolled can look the same after a paste, so one in the middle is not waited for long. */
const MIDDLE_PATIENCE = "2 seconds";

/** Between the last paste showing and the Enter, for a list of completions to close. */
const ENTER_AFTER_MILLISECONDS = 60;

/** The input box goes out of view for a frame or two as it grows. */
const REDRAW_PATIENCE = "400 millis";

const ERASE_LINE = "\x15";

type Obstacle = Extract<Progress, { step: "waiting" }>["on"];

export interface TypistParts {
  readonly pane: Pane;
  readonly typing: Typing;
  readonly rules: ScreenRules;
  readonly report: ReportProgress;
}

function fail(message: string): Effect.Effect<never, BriefFailed> {
  return Effect.fail(new BriefFailed({ message }));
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
      const pastes = planPastes(brief, typing);

      while (true) {
        if (!(yield* this.#pasteAll(pastes))) {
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
          return yield* fail(briefReasons.boxEmptied);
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

  /** False if the box was emptied on the way, so that it has to start over. */
  #pasteAll(pastes: ReadonlyArray<string>): Effect.Effect<boolean, BriefFailed> {
    return Effect.gen({ self: this }, function* () {
      const { pane } = this.#parts;
      this.#hasBegun = false;
      this.#hasBeenShown = false;

      for (let index = 0; index < pastes.length; ) {
        const isOpening = index === 0;
        const paste = bracketed(pastes[index] ?? "");
        const before = yield* this.#whenClear(({ isEmpty }) => {
          if (isEmpty === isOpening) {
            this.#hasBegun = true;
            this.#type(paste);
          }
        });
        if (before.isEmpty !== isOpening) {
          return false;
        }

        const patience = isOpening || index === pastes.length - 1 ? SHOW_PATIENCE : MIDDLE_PATIENCE;
        const hasChanged = () => (this.#box()?.look ?? before.look) !== before.look;
        const isCovered = () => pane.tracker().prompt === "dialog" && this.#box() === null;
        const hasNews = yield* within(
          pane,
          patience,
          () => hasChanged() || isCovered() || this.#wasTypedOver,
        );
        if (!hasNews && isOpening) {
          return yield* fail(briefReasons.notShown);
        }

        // A dialog that came up just then may have swallowed the paste.
        if (hasNews && (yield* this.#whenClear(() => {})).look === before.look) {
          this.#hasBegun = !isOpening;
        } else {
          this.#hasBeenShown = true;
          index++;
        }
      }
      return true;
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
          return yield* fail(briefReasons.typedOver);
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
    const { screen } = this.#parts.pane.tracker().facts;
    return screen && readInputBox(screen, this.#parts.rules);
  }

  #type(keys: string): void {
    this.#isTyping = true;
    this.#parts.pane.type(keys);
    this.#isTyping = false;
  }
}
