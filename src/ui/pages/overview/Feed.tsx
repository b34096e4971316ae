import "./Side.css";
import { useComputed } from "@preact/signals";
import type { ActivityEntry } from "../../../domain/activity/entry.ts";
import { ageWords } from "../../frame/sidebar/CardState.tsx";
import { Button } from "../../kit/Button.tsx";
import { cardOf } from "../../state/panes.ts";
import { locale, t, tReceived } from "../../state/translate.ts";
import { EntryLine, firstFile } from "./EntryLine.tsx";
import { feed } from "./live.ts";
import { ScrollBox } from "./ScrollBox.tsx";
import { feedShows, isInFilter } from "./state.ts";

const SHOWN_ENTRIES = 100;

/** After a longer pause, the same session's entries get a heading and an age of their own. */
const RUN_GAP_MS = 2 * 60_000;

type Run = [latest: ActivityEntry, ...earlier: ActivityEntry[]];

function toRuns(entries: ReadonlyArray<ActivityEntry>): ReadonlyArray<Run> {
  const runs: Run[] = [];
  for (const entry of entries) {
    const run = runs.at(-1);
    if (run?.[0].session === entry.session && run[0].time - entry.time < RUN_GAP_MS) {
      run.push(entry);
    } else {
      runs.push([entry]);
    }
  }
  return runs;
}

function RunHeading({ entry: { session, sessionName, time } }: { readonly entry: ActivityEntry }) {
  const present = useComputed(() => session && cardOf(session)?.name).value;
  return (
    <p class="feed-who">
      <span class="truncate">
        {session === null ? t("Orchestrator") : (present ?? sessionName ?? session)}
      </span>
      <time dateTime={new Date(time).toISOString()} title={new Date(time).toLocaleString(locale.value)}>
        {ageWords(time)}
      </time>
    </p>
  );
}

function emptyWords(): string {
  if (feed.value === null) {
    return t("Loading…");
  }
  const nothing =
    feedShows.value === "edits"
      ? t("No agent has edited a file yet.")
      : t("What agents edit, run and finish shows here.");
  return tReceived(feed.value.problem ?? "") || nothing;
}

export function Feed() {
  const shows = feedShows.value;
  const isListed = ({ kind, session }: ActivityEntry) =>
    (shows === "all" || kind === "edit") && isInFilter(session);
  const runs = toRuns(feed.value?.entries.filter(isListed).slice(0, SHOWN_ENTRIES) ?? []);
  const tabStop = firstFile(runs.flat());

  return (
    <div class="feed" data-entries>
      <div class="side-head">
        <h2 class="overview-heading">{t("Activity")}</h2>
        <Button
          label={t("All")}
          command="overview feed"
          input={{ show: "all" }}
          aria-pressed={shows === "all"}
        />
        <Button
          label={t("Edits")}
          command="overview feed"
          input={{ show: "edits" }}
          aria-pressed={shows === "edits"}
        />
      </div>
      <ScrollBox class="feed-runs" label={t("Activity")}>
        {runs.length === 0 && <p class="side-note">{emptyWords()}</p>}
        {runs.map((run) => (
          <div key={run.at(-1)?.id} class="feed-run">
            <RunHeading entry={run[0]} />
            <ul>
              {run.map((entry) => (
                <EntryLine key={entry.id} entry={entry} isTabStop={entry === tabStop} />
              ))}
            </ul>
          </div>
        ))}
      </ScrollBox>
    </div>
  );
}
