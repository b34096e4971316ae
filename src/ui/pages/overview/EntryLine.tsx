import {
  Ban,
  Check,
  CircleStop,
  Eye,
  Flame,
  GitFork,
  type LucideIcon,
  Pencil,
  Terminal,
  X,
} from "lucide-preact";
import type { TargetedKeyboardEvent } from "preact";
import type { ActivityEntry } from "../../../domain/activity/entry.ts";
import { oneLine } from "../../../domain/text/oneLine.ts";
import { abbreviateHome } from "../../../domain/window/cardText.ts";
import { commandHint } from "../../kit/Button.tsx";
import { useTooltip } from "../../kit/Tooltip.tsx";
import { runCommand } from "../../state/commands.ts";
import { shortPath } from "../../state/shortPath.ts";
import { surroundings } from "../../state/surroundings.ts";
import { t, tReceived } from "../../state/translate.ts";
import { LineCounts } from "./Figures.tsx";

type FileEntry = Extract<ActivityEntry, { path: string }>;

function signOf(entry: ActivityEntry): readonly [LucideIcon, string] {
  switch (entry.kind) {
    case "edit":
      return [Pencil, t("Edited")];
    case "read":
      return [Eye, t("Read")];
    case "command":
      return [Terminal, t("Ran")];
    case "spawn":
      return [GitFork, t("Started an agent")];
    case "turn":
      return (
        {
          done: [Check, t("Finished")],
          error: [X, t("Failed")],
          stopped: [CircleStop, t("Stopped")],
        } as const
      )[entry.outcome];
    case "call":
      return (
        { done: [Flame, t("Asked Ember")], failed: [X, t("Failed")], refused: [Ban, t("Refused")] } as const
      )[entry.outcome];
  }
}

/** From the top of the session's checkout, if it lies there. */
function shownPath({ path, session }: FileEntry): string {
  const root = (session && surroundings.value.get(session)?.checkout?.root) ?? "";
  const inCheckout = abbreviateHome(path, root);
  return oneLine(inCheckout === path ? shortPath(path) : inCheckout.slice(2));
}

/** A list has one stop for Tab, and the arrows go from there to its other files. */
function stepToFile(event: TargetedKeyboardEvent<HTMLElement>): void {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const list = event.currentTarget.closest("[data-entries]");
  if (step !== undefined && list !== null) {
    event.preventDefault();
    const files = [...list.querySelectorAll<HTMLElement>(".entry-file")];
    files[files.indexOf(event.currentTarget) + step]?.focus();
  }
}

export function firstFile(entries: ReadonlyArray<ActivityEntry>): ActivityEntry | undefined {
  return entries.find((entry) => "path" in entry);
}

interface EntryProps<Entry> {
  readonly entry: Entry;
  /** It is the first file in an element that has `data-entries`. */
  readonly isTabStop: boolean;
}

function FileName({ entry, isTabStop }: EntryProps<FileEntry>) {
  const input = { file: entry.path };
  const tooltip = useTooltip(commandHint(t("Open in your editor"), "edit", input));
  return (
    <button
      {...tooltip}
      type="button"
      class="entry-file truncate"
      dir="rtl"
      tabIndex={isTabStop ? 0 : -1}
      onKeyDown={stepToFile}
      onClick={() => runCommand("edit", input)}
    >
      <bdi dir="ltr">{shownPath(entry)}</bdi>
    </button>
  );
}

function wordsOf(entry: Exclude<ActivityEntry, FileEntry>): string {
  if (entry.kind === "call") {
    return tReceived(entry.summary) || entry.command;
  }
  return entry.kind === "command" ? entry.command : tReceived(entry.summary);
}

/** One entry of the activity log, on one line. */
export function EntryLine({ entry, isTabStop }: EntryProps<ActivityEntry>) {
  const [Icon, deed] = signOf(entry);
  return (
    <li class="entry" data-kind={entry.kind} data-outcome={"outcome" in entry ? entry.outcome : undefined}>
      <Icon size={12} role="img" aria-label={deed} />
      {"path" in entry ? (
        <FileName entry={entry} isTabStop={isTabStop} />
      ) : (
        <span class="truncate" title={`${deed}: ${wordsOf(entry)}`}>
          {wordsOf(entry)}
        </span>
      )}
      {entry.kind === "edit" && <LineCounts added={entry.added} removed={entry.removed} />}
    </li>
  );
}
