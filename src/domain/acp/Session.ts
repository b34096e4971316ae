/** All that an agent tells or asks of its client, and the state that follows from it. */
import type { ClientApp, SessionUpdate, UsageUpdate } from "@agentclientprotocol/sdk";
import type { ChatEvent } from "../chat/events.ts";
import type { Dialect } from "./dialect.ts";
import { formIn } from "./form.ts";
import { offerOf, type Pickers, pickersIn } from "./pickers.ts";
import { permissionResponse, Requests } from "./Requests.ts";
import type { Turn } from "./Turn.ts";

export class Session {
  /** Outside a turn an agent replays the past, which the timeline has already. */
  turn: Turn | null = null;
  isPlanning: boolean;
  pickers: Pickers = { model: null, thinking: null };
  readonly requests: Requests;
  readonly #emit: (event: ChatEvent) => void;

  constructor(isPlanning: boolean, emit: (event: ChatEvent) => void) {
    this.isPlanning = isPlanning;
    this.#emit = emit;
    this.requests = new Requests(emit);
  }

  listen(app: ClientApp, dialect: Dialect): void {
    app.onNotification("session/update", ({ params }) => this.#receive(params.update));

    app.onRequest("session/request_permission", ({ params, signal }) => {
      if (!this.turn || this.turn.isStopping) {
        return permissionResponse(params, "cancelled");
      }
      const tool = this.turn.calls.receive(params.toolCall, true);
      // The CLI should not have got as far as asking. The user is not to let it through by mistake.
      if (this.isPlanning && (tool.kind === "edit" || tool.kind === "command")) {
        return permissionResponse(params, { allow: false });
      }
      return this.requests.permission(params, tool, signal);
    });

    app.onRequest("elicitation/create", ({ params, signal }) => {
      const form = this.turn && !this.turn.isStopping ? formIn(params) : null;
      return form ? this.requests.form(form, signal) : { action: "cancel" };
    });

    dialect.extend?.(app, {
      isPlanning: () => this.isPlanning,
      emit: (event) => this.turn && this.#emit(event),
    });
  }

  /** `message` is any response or update. */
  notePickers(message: unknown): void {
    this.pickers = pickersIn(message, this.pickers);
    this.#emit({ type: "offer", offer: offerOf(this.pickers) });

    const { model } = this.pickers;
    if (model) {
      const name = model.choices.find(({ id }) => id === model.current)?.name;
      this.#emit({ type: "metered", finding: { kind: "model", id: model.current, name } });
    }
  }

  #receive(update: SessionUpdate): void {
    switch (update.sessionUpdate) {
      case "available_commands_update": {
        const commands = update.availableCommands.map(({ name, description, input }) => ({
          name,
          description,
          ...(input?.hint ? { hint: input.hint } : {}),
        }));
        this.#emit({ type: "offer", offer: { commands } });
        return;
      }
      case "config_option_update":
        this.notePickers(update);
        return;
      case "usage_update":
        this.#noteContext(update);
        return;
      default:
        this.turn?.receive(update);
    }
  }

  /** Its `cost` is the whole conversation's, and so of no use after a resume. */
  #noteContext({ used, size }: UsageUpdate): void {
    if (used > 0 && this.turn?.speakingSubagent() === undefined) {
      this.#emit({
        type: "metered",
        finding: { kind: "context", usedTokens: used, sizeTokens: size || undefined },
      });
    }
  }
}
