// OSC 7501, the program status protocol: `state=blocked:kind=permission:app=codex:id=…:msg=<base64>`.
import { oneLine } from "../text/oneLine.ts";
import { TEXT_CHARACTERS } from "./reasons.ts";

const REPORT_STATES = ["idle", "working", "blocked", "done", "error", "clear"] as const;
const REPORT_CHARACTERS = 8192;
const NAME_CHARACTERS = 128;

/** Past this many child records, the oldest that is not blocked is forgotten. */
const CHILDREN = 64;

export interface Report {
  readonly state: (typeof REPORT_STATES)[number];
  /** Null for the root record, which speaks for the whole program. */
  readonly id: string | null;
  readonly kind: string | null;
  readonly app: string | null;
  readonly message: string;
  readonly at: number;
}

export interface Reports {
  readonly root: Report | null;
  readonly children: ReadonlyArray<Report>;
}

export const NO_REPORTS: Reports = { root: null, children: [] };

/** Null for the query, and for anything else that states no known state. */
export function parseReport(text: string, now: number): Report | null {
  if (text.length > REPORT_CHARACTERS) {
    return null;
  }

  const fields = new Map<string, string>();
  for (const pair of text.split(":")) {
    const equals = pair.indexOf("=");
    if (equals > 0) {
      fields.set(pair.slice(0, equals).trim(), pair.slice(equals + 1).trim());
    }
  }

  const state = REPORT_STATES.find((known) => known === fields.get("state"));
  if (state === undefined) {
    return null;
  }

  const name = (key: string) => oneLine(fields.get(key) ?? "", NAME_CHARACTERS) || null;
  const message = decodeText(fields.get("msg")) || decodeText(fields.get("title"));
  return { state, id: name("id"), kind: name("kind"), app: name("app"), message, at: now };
}

function decodeText(base64: string | undefined): string {
  try {
    const bytes = Uint8Array.from(atob(base64 ?? ""), (character) => character.charCodeAt(0));
    return oneLine(new TextDecoder().decode(bytes), TEXT_CHARACTERS);
  } catch {
    // The state is still worth having when its message is not base64.
    return "";
  }
}

export function addReport(reports: Reports, report: Report): Reports {
  if (report.id === null) {
    return report.state === "clear" ? NO_REPORTS : { ...reports, root: report };
  }

  const others = reports.children.filter((child) => child.id !== report.id);
  if (report.state === "clear") {
    return { ...reports, children: others.filter((child) => !child.id?.startsWith(`${report.id}/`)) };
  }

  if (others.length >= CHILDREN) {
    const oldest = others.findIndex((child) => child.state !== "blocked");
    others.splice(Math.max(0, oldest), 1);
  }
  return { ...reports, children: [...others, report] };
}

export function reportsSince(reports: Reports, time: number): Reports {
  return {
    root: reports.root && reports.root.at >= time ? reports.root : null,
    children: reports.children.filter((child) => child.at >= time),
  };
}

/** What outlives a program: how it ended is news after the prompt is back, and what it was doing is not. */
export function finalReports({ root }: Reports): Reports {
  return root?.state === "done" || root?.state === "error" ? { root, children: [] } : NO_REPORTS;
}

/** The record that speaks for the program: its root, unless a child waits for the user. */
export function leadingReport({ root, children }: Reports): Report | null {
  if (root?.state === "blocked") {
    return root;
  }
  const blocked = children.find((child) => child.state === "blocked");
  return blocked ?? root ?? children.find((child) => child.state === "working") ?? null;
}

/** The payload that `parseReport` reads as this report. */
export function formatReport({ state, id, kind, app, message }: Report): string {
  const msg = btoa(String.fromCharCode(...new TextEncoder().encode(message)));
  const pairs = Object.entries({ state, id, kind, app, msg }).filter(([, value]) => value);
  return pairs.map((pair) => pair.join("=")).join(":");
}

export function describeReport(report: Report): string {
  const fields = { state: report.state, kind: report.kind, id: report.id, msg: report.message };
  const pairs = Object.entries(fields).flatMap(([key, value]) => (value ? [`${key}=${value}`] : []));
  return `OSC 7501 ${pairs.join(" ")}`;
}
