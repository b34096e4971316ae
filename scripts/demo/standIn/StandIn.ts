import type { Key } from "node:readline";
import { replyReason } from "../../../src/domain/status/reasons.ts";
import { formatReport, type Report } from "../../../src/domain/status/reports.ts";
import { reasonOf } from "../../../src/domain/text/reasonOf.ts";
import { type Role, type Story, storyFor } from "../roles.ts";
import type { Bookkeeper } from "./Bookkeeper.ts";
import type { Costume } from "./costumes.ts";
import { paint, SPINNER_MS } from "./paint.ts";
import { Refused, Turn } from "./Turn.ts";
import { PERMISSION_OPTIONS, type Permission, type View } from "./view.ts";

const KEPT_ENTRIES = 60;

/** A visitor who has pressed a key is not talked over for at least this long. */
const VISITOR_SECONDS = 120;

/** A scripted agent. Like a real one, it tells Ember its state by OSC 7501 and by what it draws. */
export class StandIn {
  readonly #view: View = { entries: [], draft: "", activity: null, permission: null };
  readonly #costume: Costume;
  readonly #repository: string;
  readonly #role: Role | undefined;
  readonly #books: Bookkeeper | undefined;
  #running: AbortController | null = null;
  #isPasting = false;
  #lastReport = "";
  #visitedAt = Number.NEGATIVE_INFINITY;
  #encore: NodeJS.Timeout | undefined;

  constructor(costume: Costume, repository: string, role: Role | undefined, books: Bookkeeper | undefined) {
    this.#costume = costume;
    this.#repository = repository;
    this.#role = role;
    this.#books = books;
  }

  async start(): Promise<void> {
    await this.#books?.start();
    this.draw();
    this.#report("idle");
    this.#playRole();
  }

  draw(): void {
    const { columns, rows } = process.stdout;
    process.stdout.write(paint(this.#view, { costume: this.#costume, columns, rows }));
  }

  press(text: string | undefined, key: Key): void {
    this.#visitedAt = performance.now();
    if (key.name === "paste-start" || key.name === "paste-end") {
      this.#isPasting = key.name === "paste-start";
    } else if (this.#isPasting) {
      this.#view.draft += (text ?? "").replace("\r", "\n").replace(/[^\P{Cc}\n]/gu, " ");
    } else if (this.#view.permission) {
      choose(this.#view.permission, text, key);
    } else {
      this.#type(text, key);
    }

    if (!this.#isPasting) {
      this.draw();
    }
  }

  #type(text: string | undefined, { name, ctrl }: Key): void {
    const view = this.#view;
    const isCancel = ctrl && name === "c";

    if (this.#running && (isCancel || name === "escape")) {
      this.#running.abort();
    } else if (view.draft === "" && (isCancel || (ctrl && name === "d"))) {
      process.exit(0);
    } else if (isCancel || (ctrl && name === "u")) {
      view.draft = "";
    } else if (name === "backspace") {
      view.draft = view.draft.replace(/.$/su, "");
    } else if (name === "return" && !this.#running && view.draft.trim() !== "") {
      const prompt = view.draft.trim();
      view.draft = "";
      void this.#play(prompt, storyFor(prompt));
    } else if (text && !/\p{Cc}/u.test(text)) {
      view.draft += text;
    }
  }

  #playRole(): void {
    const isAttended =
      this.#view.draft !== "" || performance.now() - this.#visitedAt < VISITOR_SECONDS * 1000;
    if (isAttended) {
      this.#rest();
    } else if (this.#role) {
      void this.#play(this.#role.prompt, this.#role.story);
    }
  }

  #rest(): void {
    if (this.#role) {
      this.#encore = setTimeout(() => this.#playRole(), this.#role.restSeconds * 1000);
    }
  }

  async #play(prompt: string, story: Story): Promise<void> {
    clearTimeout(this.#encore);
    const view = this.#view;
    view.entries.splice(0, view.entries.length - KEPT_ENTRIES);
    view.entries.push({ kind: "prompt", text: prompt });

    const running = new AbortController();
    this.#running = running;
    const spinning = setInterval(() => view.permission || this.draw(), SPINNER_MS);
    const end = (state: Report["state"], kind: "reply" | "error" | "notice", text: string) => {
      view.activity = null;
      view.entries.push({ kind, text });
      this.draw();
      this.#report(state, replyReason(text));
      this.#books?.report();
    };

    try {
      const turn = new Turn(view, this.#repository, running.signal, () => this.#showProgress(), this.#books);
      const reply = await story(turn);
      this.#books?.replied(reply);
      end("done", "reply", reply);
    } catch (error) {
      if (error instanceof Refused || running.signal.aborted) {
        end("idle", "notice", error instanceof Refused ? "Refused" : "Interrupted");
      } else {
        end("error", "error", reasonOf(error));
      }
    }

    clearInterval(spinning);
    this.#running = null;
    this.#rest();
  }

  #showProgress(): void {
    const { permission, activity } = this.#view;
    this.draw();
    if (permission) {
      this.#report("blocked", `Run ${permission.command}?`, "permission");
    } else {
      this.#report("working", activity ?? "");
    }
  }

  #report(state: Report["state"], message = "", kind: string | null = null): void {
    const report = formatReport({ state, message, kind, id: null, app: "stand-in", at: 0 });
    if (report !== this.#lastReport) {
      this.#lastReport = report;
      process.stdout.write(`\x1b]7501;${report}\x1b\\`);
    }
  }
}

function choose(permission: Permission, text: string | undefined, { name, ctrl }: Key): void {
  const last = PERMISSION_OPTIONS.length - 1;
  const numbered = PERMISSION_OPTIONS.findIndex((_label, index) => text === String(index + 1));

  if (name === "up" || name === "down") {
    const moved = permission.highlighted + (name === "up" ? -1 : 1);
    permission.highlighted = Math.min(Math.max(moved, 0), last);
  } else if (name === "escape" || (ctrl && name === "c")) {
    permission.answer(false);
  } else if (name === "return" || numbered >= 0) {
    permission.answer((numbered >= 0 ? numbered : permission.highlighted) === 0);
  }
}
