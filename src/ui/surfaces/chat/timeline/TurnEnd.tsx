import "./turnEnd.css";
import { CircleAlert, FileDiff, GitBranch, History } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { describeDuration } from "../../../../domain/blocks/duration.ts";
import type { EndEntry } from "../../../../domain/chat/entry.ts";
import type { Changes } from "../../../../domain/review/diff.ts";
import { Button } from "../../../kit/Button.tsx";
import { Prose } from "../../../kit/Prose.tsx";
import { countWords } from "../../../kit/words.ts";
import { callHost } from "../../../state/commands.ts";
import { locale, t, tReceived } from "../../../state/translate.ts";
import { ICON, LineCounts, Retry, type RowProps } from "./pieces.tsx";

/** Git is asked only about turns that the reader stops at. */
const IN_VIEW_MS = 300;

type Summary = Pick<Changes, "additions" | "deletions"> & { readonly files: number };

/** Undefined until git has answered, and null if it could not. */
function useSummary({ chat, entry: { id, turn, checkpoint } }: RowProps<EndEntry>) {
  const summary = chat.kept<Summary | null | undefined>(id, "changes", undefined);
  useEffect(() => {
    if (checkpoint === null || summary.peek()) {
      return;
    }
    const timer = setTimeout(
      async () => {
        // Without a summary the button is still there, and pressing it gives the reason.
        const changes = await callHost("chat diff", { session: chat.session, turn }).catch(() => null);
        summary.value = changes && {
          files: changes.files.length + changes.moreFiles,
          additions: changes.additions,
          deletions: changes.deletions,
        };
      },
      id === chat.entries.count.peek() ? 0 : IN_VIEW_MS,
    );
    return () => clearTimeout(timer);
  }, [checkpoint]);
  return summary.value;
}

/** How a turn ended, and what its checkpoint offers. */
export function TurnEnd({ chat, entry }: RowProps<EndEntry>) {
  const { turn, outcome, error, checkpoint } = entry;
  const summary = useSummary({ chat, entry });
  const canRetry =
    error !== null && chat.state.value?.error === error && entry.id === chat.entries.count.value;
  const input = { session: chat.session, turn };
  const values = { turn, time: describeDuration(entry.milliseconds, locale.value) };
  const words = {
    done: t("Turn {turn} took {time}", values),
    stopped: t("Turn {turn} was stopped after {time}", values),
    failed: t("Turn {turn} failed after {time}", values),
  }[outcome];
  const open = (kind: "branch" | "restore") => () => {
    chat.dialog.value = { kind, turn };
  };

  return (
    <div class="chat-end">
      {error !== null && (
        <div class="chat-failure" role={canRetry ? "alert" : undefined}>
          <CircleAlert {...ICON} />
          <p>
            <Prose text={tReceived(error)} />
          </p>
          {canRetry && (
            <span data-key="Enter">
              <Retry chat={chat} />
            </span>
          )}
        </div>
      )}
      <div class="chat-end-line">
        <time class="truncate" title={new Date(entry.at).toLocaleString(locale.value)}>
          {words}
        </time>
        {summary !== undefined && summary?.files !== 0 && (
          <span data-key="Enter">
            <Button label={t("See this turn's diff")} icon={FileDiff} command="chat diff" input={input}>
              {summary ? countWords(summary.files, "1 file", "{count} files") : t("Diff")}
              {summary && <LineCounts added={summary.additions} removed={summary.deletions} />}
            </Button>
          </span>
        )}
        <span class="chat-rule" />
        {checkpoint !== null && (
          <Button
            label={t("Restore the files to before this turn")}
            icon={History}
            command="chat restore"
            input={input}
            onClick={open("restore")}
          >
            {t("Restore")}
          </Button>
        )}
        <Button
          label={t("Branch from the end of this turn")}
          icon={GitBranch}
          command="chat branch"
          input={input}
          onClick={open("branch")}
        >
          {t("Branch off")}
        </Button>
      </div>
    </div>
  );
}
