import type { CommandName } from "../../../domain/commands/table.ts";
import type { English } from "../../../domain/language/catalog.ts";
import type { State } from "../../../domain/status/status.ts";
import { Button } from "../../kit/Button.tsx";
import { Cinder } from "../../kit/Cinder.tsx";
import { Keys } from "../../kit/Keys.tsx";
import { chordFor } from "../../state/keyboard.ts";
import { askToNotify, notificationPermission } from "../../state/presence.ts";
import { t } from "../../state/translate.ts";
import { stateWords } from "../sidebar/CardState.tsx";

const POSES: ReadonlyArray<State> = ["idle", "working", "question", "done", "error"];

const FIRST_KEYS: ReadonlyArray<readonly [CommandName, English]> = [
  ["new", "Start a session"],
  ["attend", "Go to the longest waiting"],
  ["next", "Show the next session"],
];

export function CardsStep() {
  return (
    <>
      <p>
        {t(
          "Each session has a card that says what its agent is doing. Closing the window ends none of them.",
        )}
      </p>
      <ul class="welcome-poses">
        {POSES.map((pose) => (
          <li key={pose}>
            <Cinder pose={pose} />
            <small>{stateWords(pose)}</small>
          </li>
        ))}
      </ul>
      <ul class="welcome-keys">
        {FIRST_KEYS.map(([command, label]) => (
          <li key={command}>
            {t(label)}
            <Keys chord={chordFor(command)} />
          </li>
        ))}
      </ul>
      {notificationPermission.value === "default" && (
        <Button label={t("Let this browser notify you")} tone="plain" onClick={askToNotify} />
      )}
    </>
  );
}
