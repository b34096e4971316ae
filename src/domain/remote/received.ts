/** Turns what another machine reports into what this one may show. Nothing in a report is believed. */

import type { BlockNews } from "../blocks/block.ts";
import type { OpenQuestion } from "../delivery/inbox.ts";
import type { English } from "../language/catalog.ts";
import { limits } from "../limits.ts";
import { clamp } from "../number/clamp.ts";
import type { PanelDocument } from "../panel/panel.ts";
import type { Card, Layout } from "../session/session.ts";
import type { Question } from "../status/question.ts";
import { oneLine } from "../text/oneLine.ts";
import { printable } from "../text/printable.ts";
import type { PlanWindow, SessionUsage, Totals } from "../usage/usage.ts";
import { qualified } from "./ids.ts";
import { remoteFolder } from "./place.ts";
import type { SessionReport } from "./protocol.ts";

const LINE_CHARACTERS = 1000;
const TEXT_CHARACTERS = 64_000;
const MOST_ITEMS = 64;
const MOST_WINDOWS = 8;
const LARGEST_FIGURE = 1e12;

/** The year 2200. A date that cannot be formatted would throw in the window. */
const LATEST_TIME = 7_258_118_400_000;

/** Below this, a difference between two clocks cannot be told from the link's delay. */
const CLOCK_TOLERANCE_MILLISECONDS = 5000;

export class BadReport extends Error {
  readonly what: English;

  constructor(what: English) {
    super(what);
    this.what = what;
  }
}

/** Where a report came from. */
export interface Source {
  readonly machine: string;
  readonly userHome: string;
  /** What to add to its times. */
  readonly clockOffset: number;
}

/** It holds still between connections, or each would make every state look new, and notify again. */
export function clockOffset(earlier: number, measured: number): number {
  return Math.abs(measured - earlier) < CLOCK_TOLERANCE_MILLISECONDS ? earlier : Math.round(measured);
}

export function ownId<Id extends string>(id: Id, { machine }: Pick<Source, "machine">): Id {
  if (!/^[a-z0-9]{1,32}$/.test(id)) {
    throw new BadReport("an id that is not one");
  }
  return qualified(id, machine);
}

export function ownTime(time: number, source: Pick<Source, "clockOffset">): number {
  return clamp(time + source.clockOffset, 0, LATEST_TIME);
}

const line = (text: string) => oneLine(text.slice(0, 4 * LINE_CHARACTERS), LINE_CHARACTERS);
const prose = (text: string) => printable(text.slice(0, TEXT_CHARACTERS));
const some = <Item>(items: ReadonlyArray<Item>) => items.slice(0, MOST_ITEMS);

function ownQuestion({ kind, text, detail, options }: Question): Question {
  return {
    kind,
    text: prose(text),
    detail: prose(detail),
    options: some(options).map(({ label, keys }) => ({ label: line(label), keys: some(keys).map(line) })),
  };
}

function ownLayout({ layout, panes }: Card, source: Source): Layout | null {
  if (layout === null) {
    return null;
  }
  const fits = layout.shares.length === panes.length && panes.includes(layout.active);
  if (!fits || layout.shares.some((share) => share <= 0 || share > 1)) {
    throw new BadReport("a layout that does not fit its panes");
  }
  return { ...layout, active: ownId(layout.active, source) };
}

/** Its name is never a given one here, so it cannot take the briefs that are meant for a card that you named. */
function ownCard(card: Card, source: Source): Card {
  const { agent, status, question, panes, paneSummaries = [], parent } = card;
  if (panes.length > limits.panesInSession) {
    throw new BadReport("a session with too many panes");
  }
  const folder = (path: string) => remoteFolder(source.machine, path, source.userHome);

  return {
    id: ownId(card.id, source),
    name: oneLine(card.name, limits.nameCharacters),
    givenName: null,
    ...(parent && /^[a-z0-9]+$/.test(parent) && { parent: ownId(parent, source) }),
    cwd: folder(card.cwd),
    agent: agent && { id: oneLine(agent.id, 40), name: oneLine(agent.name, 40) },
    status: { ...status, reason: line(status.reason), since: ownTime(status.since, source) },
    unread: card.unread,
    question: question && ownQuestion(question),
    panes: panes.map((pane) => ownId(pane, source)),
    paneSummaries: paneSummaries.slice(0, panes.length).map((summary) => ({
      ...summary,
      id: ownId(summary.id, source),
      name: line(summary.name),
      cwd: folder(summary.cwd),
      agent: summary.agent && oneLine(summary.agent, 40),
      reason: line(summary.reason),
    })),
    layout: ownLayout(card, source),
    ...(card.chat && { chat: card.chat }),
  };
}

function ownOpenQuestion(question: OpenQuestion, { id }: Card, source: Source): OpenQuestion {
  return {
    id: ownId(question.id, source),
    session: id,
    text: prose(question.text),
    options: some(question.options).map(line),
    kind: question.kind,
    detail: prose(question.detail),
    forPeopleOnly: question.forPeopleOnly || question.isApproval === true,
    ...(question.isApproval && { isApproval: true }),
    since: ownTime(question.since, source),
  };
}

/** These are added to this machine's own, which they must neither cancel nor carry to infinity. */
function ownTotals(totals: Totals): Totals {
  const figure = (value: number | null) => value && clamp(value, 0, LARGEST_FIGURE);
  return {
    inputTokens: figure(totals.inputTokens),
    outputTokens: figure(totals.outputTokens),
    cacheReadTokens: figure(totals.cacheReadTokens),
    cacheWriteTokens: figure(totals.cacheWriteTokens),
    costUsd: figure(totals.costUsd),
    linesAdded: figure(totals.linesAdded),
    linesRemoved: figure(totals.linesRemoved),
  };
}

function ownUsage(usage: SessionUsage, { id }: Card, source: Source): SessionUsage {
  const { agent, model, context, lastSaid, running } = usage;
  return {
    ...ownTotals(usage),
    context,
    session: id,
    agent: oneLine(agent, 40),
    model: model && oneLine(model, 100),
    lastSaid: lastSaid && { ...lastSaid, text: prose(lastSaid.text), at: ownTime(lastSaid.at, source) },
    running: running && { summary: line(running.summary), since: ownTime(running.since, source) },
  };
}

/**
 * Whoever put it there, here it is an agent's, and has not been allowed the network. So even a website on
 * `localhost`, which would be this machine's, waits for the user.
 */
function ownDocument(document: PanelDocument, source: Source): PanelDocument {
  const { question, format } = document;
  const address = format === "website" ? URL.parse(document.address ?? "") : null;
  const isWeb = address !== null && /^https?:$/.test(address.protocol);
  if (format === "website" && (!isWeb || address.href.length > 4 * limits.panelSendCharacters)) {
    throw new BadReport("a website whose address is not one");
  }

  return {
    id: ownId(document.id, source),
    title: oneLine(address?.host ?? document.title, 200),
    format,
    language: oneLine(document.language, 40),
    author: "agent",
    shownAt: ownTime(document.shownAt, source),
    bytes: address === null ? Math.max(document.bytes, 0) : 0,
    address: address?.href ?? null,
    mayUseNetwork: false,
    question: question && {
      text: line(question.text),
      options: question.options.slice(0, limits.panelOptions).map(line),
      state: question.state,
      answer: question.answer && line(question.answer),
    },
    copyOf: `${document.shownAt} ${document.bytes}`,
  };
}

/** Throws `BadReport`. */
export function ownReport(report: SessionReport, source: Source): SessionReport {
  const card = ownCard(report.card, source);
  const { prompt, changes, questions, reply, usage, panel } = report;
  return {
    card,
    prompt,
    changes: changes.slice(-MOST_ITEMS).map((change) => ({
      ...change,
      time: ownTime(change.time, source),
      reason: line(change.reason),
      evidence: line(change.evidence),
    })),
    questions: some(questions).map((question) => ownOpenQuestion(question, card, source)),
    reply: reply && { ...reply, text: prose(reply.text) },
    usage: usage && ownUsage(usage, card, source),
    panel: { ...panel, documents: panel.documents.map((document) => ownDocument(document, source)) },
    hasPersonsPane: report.hasPersonsPane === true,
  };
}

/** Each is named after its machine, so none stands in for one of this machine's. */
export function ownWindows(windows: ReadonlyArray<PlanWindow>, source: Source): ReadonlyArray<PlanWindow> {
  return windows.slice(0, MOST_WINDOWS).map((window) => ({
    agent: oneLine(window.agent, 40),
    name: `${oneLine(window.name, 40)}_${source.machine}`,
    minutes: window.minutes,
    usedPercent: window.usedPercent,
    resetsAt: window.resetsAt && ownTime(window.resetsAt, { clockOffset: 0 }),
    reportedAt: ownTime(window.reportedAt, source),
  }));
}

export function ownBlockNews({ isFirst, panes, finished }: BlockNews, source: Source): BlockNews {
  return {
    isFirst,
    panes: panes.slice(0, limits.panes).map((summary) => ({ ...summary, pane: ownId(summary.pane, source) })),
    finished: some(finished).map((command) => ({
      ...command,
      session: ownId(command.session, source),
      pane: ownId(command.pane, source),
    })),
  };
}

/** For a command's result, which the CLI may print on this machine's terminal. */
export function withoutControls(value: unknown): unknown {
  if (typeof value === "string") {
    return printable(value);
  }
  if (Array.isArray(value)) {
    return value.map(withoutControls);
  }
  return typeof value === "object" && value !== null
    ? Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withoutControls(inner)]))
    : value;
}
