import { limits } from "../limits.ts";
import type { SessionId } from "../session/session.ts";
import { clip, clipOutput, clipQuestions, clipTool } from "./clip.ts";
import { type Approval, type EndEntry, type Entry, isAsking, type ToolEntry } from "./entry.ts";
import type { ChatEvent } from "./events.ts";
import type { Choice } from "./tool.ts";

/** Calls that have ended and are still known, since a CLI may say more of one just afterwards. */
const REMEMBERED_CALLS = 50;

type Unplaced<Kind> = Kind extends Entry ? Omit<Kind, "id" | "turn" | "at"> : never;
type EventOf<Type extends ChatEvent["type"]> = Extract<ChatEvent, { type: Type }>;

export type Ending = Pick<
  EndEntry,
  "outcome" | "error" | "milliseconds" | "checkpoint" | "mark" | "planning"
>;

function isUnsettled(entry: Entry): boolean {
  const isRunning = entry.kind === "tool" && entry.status === "running";
  return isRunning || isAsking(entry) || ("isStreaming" in entry && entry.isStreaming);
}

/** Folds events into entries. It holds only those that may still change, and hands on every change. */
export class Timeline {
  turn: number;
  /** What the agent said last in this turn. */
  reply = "";
  #last: Entry | undefined;
  #block: string | undefined;
  readonly #unsettled = new Map<number, Entry>();
  readonly #calls = new Map<string, ToolEntry>();
  readonly #now: () => number;
  readonly #changed: (entry: Entry) => void;

  /** `latest` are the stored entries of the last turn. */
  constructor(latest: ReadonlyArray<Entry>, now: () => number, changed: (entry: Entry) => void) {
    this.#last = latest.at(-1);
    this.turn = this.#last?.turn ?? 0;
    const said = latest.flatMap((entry) =>
      entry.kind === "text" || entry.kind === "plan" ? entry.text : [],
    );
    this.reply = said.at(-1) ?? "";
    this.#now = now;
    this.#changed = changed;
    for (const entry of latest.filter(isUnsettled)) {
      this.#unsettled.set(entry.id, entry);
    }
  }

  get count(): number {
    return this.#last?.id ?? 0;
  }

  get last(): Entry | undefined {
    return this.#last;
  }

  asking() {
    return [...this.#unsettled.values()].filter(isAsking);
  }

  running(): ReadonlyArray<ToolEntry> {
    return [...this.#unsettled.values()].filter((entry) => entry.kind === "tool");
  }

  beginTurn(): void {
    this.turn += 1;
    this.reply = "";
  }

  add(unplaced: Unplaced<Entry>): Entry {
    this.#endText();
    const entry = { ...unplaced, id: this.count + 1, turn: this.turn, at: this.#now() };
    this.put(entry);
    return entry;
  }

  put(entry: Entry): void {
    if (entry.id >= this.count) {
      this.#last = entry;
    }
    if (isUnsettled(entry)) {
      this.#unsettled.set(entry.id, entry);
    } else {
      this.#unsettled.delete(entry.id);
    }
    for (const [call, known] of entry.kind === "tool" ? this.#calls : []) {
      if (known.id === entry.id) {
        this.#calls.set(call, entry as ToolEntry);
      }
    }
    this.#changed(entry);
  }

  notice(text: string, session: SessionId | null = null): void {
    this.add({ kind: "notice", text: clipOutput(text), session });
  }

  /** Outside a turn nothing would end the entry, so there it is never said to be streaming. */
  takeText({ type: kind, text, block }: EventOf<"text" | "thinking">, isStreaming: boolean): void {
    const most = limits.chatTextCharacters;
    const last = this.#last;
    const goesOn = last?.kind === kind && block === this.#block && last.text.length + text.length <= most;
    if (goesOn) {
      this.put({ ...last, text: last.text + text });
    } else if (text.trim() !== "") {
      this.add({ kind, text: clip(text, most), isStreaming });
      this.#block = block;
    }
    if (this.#last?.kind === "text") {
      this.reply = this.#last.text;
    }
  }

  takeTool({ call, tool, parent }: Omit<EventOf<"tool">, "type">): ToolEntry {
    const known = this.#calls.get(call);
    if (known !== undefined) {
      // What the user is looking at is what they decide on.
      const entry = isAsking(known as Entry) ? known : { ...known, tool: clipTool(tool) };
      this.put(entry);
      return entry;
    }

    const entry = this.add({
      kind: "tool",
      tool: clipTool(tool),
      status: "running",
      output: "",
      endedAt: null,
      approval: null,
      parent: this.#calls.get(parent ?? "")?.id ?? null,
      session: null,
    }) as ToolEntry;
    this.#calls.set(call, entry);
    this.#forgetOldCalls();
    return entry;
  }

  takeOutput({ call, output }: EventOf<"toolOutput">): void {
    const known = this.#calls.get(call);
    if (known?.status === "running") {
      this.put({ ...known, output: clipOutput(output) });
    }
  }

  /** Gives the entry if this is what ended it. A refused call stays so, whatever the CLI makes of that. */
  endTool({ call, failed, refused, output }: EventOf<"toolEnded">): ToolEntry | undefined {
    const known = this.#calls.get(call);
    if (known?.status !== "running") {
      return undefined;
    }
    const entry: ToolEntry = {
      ...this.#withoutAsking(known),
      status: refused ? "refused" : failed ? "failed" : "done",
      output: output === undefined ? known.output : clipOutput(output),
      endedAt: this.#now(),
    };
    this.put(entry);
    return entry;
  }

  /** A call that asks a second time gets a second entry, so that one answer never stands for both. */
  askApproval(event: EventOf<"approvalAsked">, approval: Approval): ToolEntry {
    const earlier = this.#calls.get(event.call);
    if (earlier !== undefined && (earlier.approval !== null || earlier.status !== "running")) {
      this.#calls.delete(event.call);
      if (earlier.approval?.status !== "asked") {
        this.#settle(earlier, "done");
      }
    }
    return this.decide(this.takeTool(event), approval);
  }

  decide(asked: ToolEntry, approval: Approval): ToolEntry {
    const refusal = approval.status === "refused" && ({ status: "refused", endedAt: this.#now() } as const);
    const entry = { ...asked, approval, ...refusal };
    this.put(entry);
    return entry;
  }

  askQuestions(questions: ReadonlyArray<Choice>): Entry {
    return this.add({ kind: "question", questions: clipQuestions(questions), status: "asked", answers: [] });
  }

  proposePlan(plan: string): Entry {
    const text = clip(plan, limits.chatTextCharacters);
    this.reply = text;
    return this.add({ kind: "plan", text, status: "asked", isEdited: false, comment: null });
  }

  /** Puts the reply that ends a turn to the user as its plan, unless one is waiting already. */
  proposeReply(): void {
    const last = this.#last;
    if (last?.kind === "text" && !this.asking().some(({ kind }) => kind === "plan")) {
      const { id, turn, at, text } = last;
      this.put({ id, turn, at, text, kind: "plan", status: "asked", isEdited: false, comment: null });
    }
  }

  withdraw(id: number): void {
    const entry = this.#unsettled.get(id);
    if (entry?.kind === "tool") {
      this.put(this.#withoutAsking(entry));
    } else if (entry?.kind === "question" || entry?.kind === "plan") {
      this.put({ ...entry, status: "withdrawn" });
    }
  }

  /** Nothing is under way any more. A plan needs no process to be decided, so it may go on waiting. */
  settleAll(keepsPlan: boolean): void {
    for (const entry of [...this.#unsettled.values()]) {
      if (entry.kind === "tool") {
        this.#settle(entry, "stopped");
      } else if ("isStreaming" in entry) {
        this.put({ ...entry, isStreaming: false });
      } else if (entry.kind !== "plan" || !keepsPlan) {
        this.withdraw(entry.id);
      }
    }
    this.#calls.clear();
  }

  endTurn(ending: Ending): EndEntry {
    this.settleAll(ending.outcome !== "stopped");
    return this.add({ kind: "end", ...ending }) as EndEntry;
  }

  #settle(entry: ToolEntry, status: "done" | "stopped"): void {
    if (entry.status === "running") {
      this.put({ ...this.#withoutAsking(entry), status, endedAt: this.#now() });
    }
  }

  #withoutAsking(entry: ToolEntry): ToolEntry {
    const { approval } = entry;
    return approval?.status === "asked"
      ? { ...entry, approval: { ...approval, status: "withdrawn" } }
      : entry;
  }

  #endText(): void {
    const last = this.#last;
    if (last !== undefined && "isStreaming" in last && last.isStreaming) {
      this.put({ ...last, isStreaming: false });
    }
  }

  #forgetOldCalls(): void {
    const ended = [...this.#calls].filter(([, { status }]) => status !== "running");
    for (const [call] of ended.slice(0, -REMEMBERED_CALLS)) {
      this.#calls.delete(call);
    }
  }
}
