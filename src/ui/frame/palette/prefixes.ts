import { FolderGit2, Hammer, Package, Plus, TextSearch } from "lucide-preact";
import type { English } from "../../../domain/language/catalog.ts";
import { rank } from "../../../domain/palette/rank.ts";
import { allThemes } from "../../../domain/theme/catalog.ts";
import { callHost } from "../../state/commands.ts";
import { activeCard } from "../../state/sessions.ts";
import { settings } from "../../state/settings.ts";
import { shortPath } from "../../state/shortPath.ts";
import { t } from "../../state/translate.ts";
import { CHATS_MARK, chatHits, chatListing } from "../../surfaces/chat/waysIn.ts";
import type { Choice, Listing } from "./choice.ts";

export interface Prefix {
  readonly mark: string;
  readonly label: English;
  /** For one whose `load` gives a query's matches, and not all there is: how long typing must pause first. */
  readonly pauseMs?: number;
  load(query: string): Promise<Listing>;
}

const HITS_IN_A_PANE = 30;

export function ranked(choices: ReadonlyArray<Choice>, query: string): Choice[] {
  return rank(choices, query).map(({ item, marks }) => ({ ...item, marks }));
}

async function shellCommands(line: string): Promise<Listing> {
  const card = activeCard.value;
  const choice: Choice = {
    title: line,
    detail: card
      ? t("in a new session, in {folder}", { folder: shortPath(card.cwd) })
      : t("in a new session"),
    icon: Plus,
    action: { kind: "run", command: "exec", input: { line } },
  };
  return { choices: line === "" ? [] : [choice], empty: t("Type a command for your shell.") };
}

async function projects(): Promise<Listing> {
  const choices = (await callHost("projects", {})).map(
    ({ name, path }): Choice => ({
      title: name,
      detail: shortPath(path),
      keywords: shortPath(path),
      icon: FolderGit2,
      action: { kind: "run", command: "project open", input: { project: path } },
    }),
  );
  return { choices, empty: t("No project yet. Any git repository that a session enters is listed here.") };
}

async function scripts(): Promise<Listing> {
  const found = await callHost("scripts", {});
  const choices = found.scripts.map(
    ({ name, runner, detail, dir }): Choice => ({
      title: name,
      detail: detail === "" ? runner : `${runner} · ${detail}`,
      keywords: `${runner} ${name}`,
      icon: runner === "make" ? Hammer : Package,
      action: { kind: "run", command: "script", input: { name, dir, make: runner === "make" } },
    }),
  );
  const empty = t("This session's folder has no package.json script or Makefile target.");
  return { choices, empty, problem: found.problems.join(" ") || undefined };
}

async function hits(text: string): Promise<Listing> {
  if (text === "") {
    return { choices: [], empty: t("Type to search the output of every session.") };
  }
  const [found, said] = await Promise.all([
    callHost("search", { text, limit: HITS_IN_A_PANE }),
    chatHits(text),
  ]);
  const choices = found.hits.map(({ session, name, pane, line, start, length, ...hit }): Choice => {
    // A row is short, so it starts a little before the match.
    const cut = start > 40 ? start - 24 : 0;
    const title = cut === 0 ? hit.text : `…${hit.text.slice(cut + 1)}`;
    return {
      title,
      marks: Array.from({ length }, (_, index) => start - cut + index),
      detail: name,
      icon: TextSearch,
      action: { kind: "run", command: "reveal", input: { session, pane, line, text } },
    };
  });
  return { choices: [...choices, ...said], empty: t("No session has printed that.") };
}

async function themes(): Promise<Listing> {
  const { theme: chosen, themes: own } = settings.peek();
  const all = allThemes(own);
  const choices = all.map(
    (theme): Choice => ({
      title: theme.name,
      detail: theme.dark ? t("night") : t("day"),
      keywords: theme.dark ? "night dark" : "day light",
      swatch: [theme.background, theme.accent, ...theme.ansi.slice(2, 5)],
      theme,
      action: { kind: "run", command: "theme", input: { name: [theme.name] } },
    }),
  );
  return { choices, empty: "", first: all.findIndex(({ name }) => name === chosen[chosen.mode]) };
}

export const PREFIXES: ReadonlyArray<Prefix> = [
  { mark: ">", label: "Run", load: shellCommands, pauseMs: 0 },
  { mark: "@", label: "Projects", load: projects },
  { mark: "!", label: "Scripts", load: scripts },
  { mark: "?", label: "Search", load: hits, pauseMs: 120 },
  { mark: CHATS_MARK, label: "Chats", load: chatListing, pauseMs: 120 },
  { mark: "#", label: "Themes", load: themes },
];
