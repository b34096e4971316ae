import * as Effect from "effect/Effect";
import * as Semaphore from "effect/Semaphore";
import type { Pane } from "../../services/Panes.ts";
import type { Sessions } from "../../services/Sessions.ts";
import type { Terminals } from "../../services/Terminals.ts";
import { badUsage, type CommandError, failed } from "../domain/commands/CommandError.ts";
import type { Caller } from "../domain/commands/caller.ts";
import { describeBytes, limits } from "../domain/limits.ts";
import { keyBytes } from "../domain/terminal/keyBytes.ts";
import { TOO_MUCH_UNREAD } from "../domain/terminal/unreadInput.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import { guardKeys } from "./gate/guardKeys.ts";
import type { Handlers } from "./handlers.ts";
import { type PaneTarget, resolvePane } from "./resolvePane.ts";

/** An agent takes an Enter that follows text more closely than this for part of a paste. */
const AGENT_KEY_PAUSE = "200 millis";

/** A program takes Esc and a key that follows it more closely than this for Alt and that key. */
const ESCAPE_PAUSE = "120 millis";

type Typing = Effect.Effect<void, CommandError>;

interface Keyboard {
  readonly pane: Pane;
  press(keys: string): Typing;
}

const keyboards = new WeakMap<Pane, Semaphore.Semaphore>();

/** Typing has pauses in it, and two commands at once must not end up as one line. */
function withKeyboard(pane: Pane, typing: Typing): Typing {
  const keyboard = keyboards.get(pane) ?? Semaphore.makeUnsafe(1);
  keyboards.set(pane, keyboard);
  return keyboard.withPermit(typing);
}

const typeText = Effect.fnUntraced(function* ({ pane, press }: Keyboard, text: string, enter: boolean) {
  yield* press(text);
  if (enter) {
    if (pane.tracker().agent !== null && text !== "") {
      yield* Effect.sleep(AGENT_KEY_PAUSE);
    }
    yield* press("\r");
  }
});

const pressKeys = Effect.fnUntraced(function* ({ pane, press }: Keyboard, keys: ReadonlyArray<string>) {
  const { applicationCursorKeys } = yield* pane.screen();
  let previous: string | undefined;
  for (const name of keys) {
    if (previous !== undefined && pane.tracker().agent !== null) {
      yield* Effect.sleep(AGENT_KEY_PAUSE);
    } else if (previous === "\x1b") {
      yield* Effect.sleep(ESCAPE_PAUSE);
    }
    previous = keyBytes(name, applicationCursorKeys) ?? "";
    yield* press(previous);
  }
});

const keyboardOf = Effect.fnUntraced(function* (target: PaneTarget, caller: Caller) {
  const { session, pane } = yield* resolvePane(target, caller);
  yield* session.driver.wake;

  if (pane.facts().exit !== null) {
    return yield* failed(
      "The program in that session has exited. Close it, or start another with `ember new`.",
    );
  }

  const press = Effect.fnUntraced(function* (keys: string) {
    if (caller.rights === "agent") {
      yield* guardKeys(session, pane, keys);
    }
    if (!pane.type(keys)) {
      return yield* failed(TOO_MUCH_UNREAD);
    }
  });
  return { pane, press } satisfies Keyboard;
});

export const inputHandlers: Handlers<Sessions | Terminals> = {
  type: Effect.fnUntraced(function* (input, caller) {
    if (Buffer.byteLength(input.text) > limits.inputBytes) {
      return yield* failed(
        `The text is over the limit of ${describeBytes(limits.inputBytes)}. Put it in a file.`,
      );
    }

    const keyboard = yield* keyboardOf(input, caller);
    yield* withKeyboard(keyboard.pane, typeText(keyboard, input.text, input.enter === true));
    return { id: keyboard.pane.session };
  }),

  key: Effect.fnUntraced(function* (input, caller) {
    const unknown = input.keys.find((name) => keyBytes(name, false) === undefined);
    if (unknown !== undefined) {
      const examples = "enter, esc, tab, up, pagedown, f5, ctrl+c or y";
      return yield* badUsage(`There is no key "${oneLine(unknown, 40)}". Use names such as ${examples}.`);
    }

    const keyboard = yield* keyboardOf(input, caller);
    yield* withKeyboard(keyboard.pane, pressKeys(keyboard, input.keys));
    return { id: keyboard.pane.session };
  }),
};
