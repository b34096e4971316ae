/** Times here are the real clock's, because they are compared with those that agents write. */

import { isDeepStrictEqual } from "node:util";
import type { LaunchToMeter, MeteredLaunch } from "../../services/Usage.ts";
import type { Deed, NewActivity } from "../../src/domain/activity/entry.ts";
import { type FileSearch, isConversationId } from "../../src/domain/attach/attach.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { Glance, type Present } from "../../src/domain/usage/Glance.ts";
import type { Action, Finding, HookMeter, Reading } from "../../src/domain/usage/meter.ts";
import type { PlanWindow } from "../../src/domain/usage/usage.ts";
import type { Account } from "./Account.ts";

const WINDOW_NAME_CHARACTERS = 60;

/** Where a launch's findings go. */
export interface Outlets {
  /** Whether another session has counted this id, as when two are in one conversation. */
  isCountedElsewhere(id: string): boolean;
  record(activity: NewActivity): void;
  reportWindows(windows: ReadonlyArray<PlanWindow>): void;
  findSubagents(search: FileSearch, wanted: "all" | "one"): void;
  /** The launch has been heard from, and its figures may have changed. */
  heard(): void;
}

function deedOf(action: Action): Deed {
  switch (action.kind) {
    case "edit":
      return { kind: "edit", path: action.path, added: action.linesAdded, removed: action.linesRemoved };
    case "spawn":
      return { kind: "spawn", child: null, summary: action.description };
    default:
      return action;
  }
}

/** Carries what one launch of an agent tells into its session's account. */
export class LaunchMeter implements MeteredLaunch {
  readonly #launch: LaunchToMeter;
  readonly #account: Account;
  readonly #outlets: Outlets;
  readonly #glance: Glance;
  readonly #readHook: HookMeter | undefined;
  readonly #startedAt = Date.now();
  #conversation: string | null = null;
  #phase: "working" | "asking" | "resting" = "resting";
  #shown: Present | null = null;

  constructor(launch: LaunchToMeter, account: Account, outlets: Outlets) {
    this.#launch = launch;
    this.#account = account;
    this.#outlets = outlets;
    this.#glance = new Glance(launch.agent.id, launch.resumes ? account.present : null);
    this.#glance.endTurn(this.#startedAt);
    this.#readHook = launch.agent.meter?.hooks?.(launch.place);
    this.#show();
  }

  enter(conversation: string, since: number): (records: ReadonlyArray<unknown>, file: string) => void {
    if (this.#conversation !== null && this.#conversation !== conversation) {
      this.#glance.emptyContext();
      this.#show();
    }
    this.#conversation = conversation;

    const rules = this.#launch.agent.meter?.transcript;
    const read = rules?.reader(this.#launch.place.cwd);
    return (records, file) => {
      if (rules?.subagents) {
        this.#outlets.findSubagents(rules.subagents(file, conversation), "all");
      }
      this.#takeAll(
        records.map((record) => read?.(record)),
        since,
      );
    };
  }

  hook(event: string, payload: unknown): void {
    this.#takeAll([this.#readHook?.(event, payload)], 0);
  }

  take(findings: ReadonlyArray<Finding>): void {
    this.#takeAll([{ at: null, findings }], 0);
  }

  /** Gives what takes the records of one sub-agent's transcript. */
  openSubagent(): (records: ReadonlyArray<unknown>) => void {
    const read = this.#launch.agent.meter?.transcript?.reader(this.#launch.place.cwd);
    return (records) =>
      this.#takeAll(
        records.map((record) => read?.(record)),
        this.#startedAt,
        true,
      );
  }

  /** Run for each of a pane's signals, so it must cost next to nothing while the state stays. */
  followState(): void {
    const state = this.#launch.state();
    this.#enterPhase(state === "working" ? "working" : state === "question" ? "asking" : "resting");
  }

  end(): void {
    this.#enterPhase("resting");
  }

  #enterPhase(phase: "working" | "asking" | "resting"): void {
    if (phase === this.#phase) {
      return;
    }
    this.#phase = phase;
    if (phase === "resting") {
      this.#glance.endTurn(Date.now());
    }
    this.#show();
  }

  /** The past of a resumed conversation says how it stands, but is neither billed nor logged again. */
  #takeAll(readings: ReadonlyArray<Reading | null | undefined>, since: number, inSubagent = false): void {
    const now = Date.now();
    for (const reading of readings) {
      const at = Math.min(reading?.at ?? now, now);
      for (const finding of reading?.findings ?? []) {
        if (finding.kind === "windows" || at >= since) {
          this.#count(finding, at);
        }
        if (!inSubagent && !reading?.isSubagents) {
          this.#glance.take(finding, at);
        }
      }
    }
    this.#show();
  }

  #count(finding: Finding, at: number): void {
    const { agent, place } = this.#launch;
    const { ledger, session } = this.#account;
    switch (finding.kind) {
      case "bill":
        if (!this.#outlets.isCountedElsewhere(finding.id)) {
          ledger.bill(finding, at);
        }
        break;
      case "spent":
        ledger.spend(finding.costUsd);
        break;
      case "action": {
        const id = `action ${finding.id}`;
        if (!this.#outlets.isCountedElsewhere(id) && ledger.act(id, finding.action, at)) {
          this.#outlets.record({ ...deedOf(finding.action), session, time: at, key: finding.id });
        }
        break;
      }
      case "windows":
        this.#outlets.reportWindows(
          finding.windows.map((window) => {
            return {
              ...window,
              name: oneLine(window.name, WINDOW_NAME_CHARACTERS),
              agent: agent.id,
              reportedAt: at,
            };
          }),
        );
        break;
      case "subagent":
        if (
          agent.attach.transcript &&
          isConversationId(finding.conversation) &&
          finding.conversation !== this.#conversation
        ) {
          this.#outlets.findSubagents(agent.attach.transcript.locate(finding.conversation, place), "one");
        }
        break;
    }
  }

  /** An idle agent in one pane does not take the card back from a busy one in another. */
  #show(): void {
    const present = this.#glance.present(this.#phase === "working");
    if (!isDeepStrictEqual(present, this.#shown)) {
      this.#shown = present;
      this.#account.present = present;
    }
    this.#outlets.heard();
  }
}
