/** The models, levels of effort and commands that Claude Code reports, and which of them are in use. */
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { capitalize } from "effect/String";
import type { ChatOffer } from "../../../domain/chat/capabilities.ts";
import type { RuntimeFailed, Wire } from "../../../domain/chat/runtime.ts";
import { maybe, maybeText, shape } from "../../../domain/json/shape.ts";
import type { Control } from "./Control.ts";

const Model = Schema.Struct({
  value: Schema.String,
  resolvedModel: maybeText,
  displayName: maybeText,
  description: maybeText,
  supportedEffortLevels: maybe(Schema.Array(Schema.String)),
});
type Model = typeof Model.Type;

const withModels = shape({ models: Schema.Array(Model) });

const withCommands = shape({
  commands: Schema.Array(
    Schema.Struct({ name: Schema.String, description: maybeText, argumentHint: maybeText }),
  ),
});

const withTerminalCommands = shape({ terminal_slash_commands: Schema.Array(Schema.String) });

const settings = shape({ applied: Schema.Struct({ model: Schema.String, effort: maybe(Schema.Unknown) }) });

function levelName(level: string): string {
  return level === "xhigh" ? "Extra high" : capitalize(level);
}

export class Offers {
  readonly #wire: Wire;
  readonly #control: Control;
  #models: ReadonlyArray<Model> = [];
  #commands: ChatOffer["commands"] = [];
  /** Several names stand for one model, so the one that was chosen is kept. */
  #chosen: string | null;

  constructor(wire: Wire, control: Control, chosen: string | null) {
    this.#wire = wire;
    this.#control = control;
    this.#chosen = chosen;
  }

  /** Takes the response to `initialize`. */
  begin(response: unknown): Effect.Effect<void> {
    this.#models = withModels(response)?.models ?? [];
    const models = this.#models.map(({ value, displayName, description }) => ({
      id: value,
      name: displayName ?? value,
      ...(description && { description }),
    }));
    this.#offer({ models, model: this.#chosen });
    this.readCommands(response);
    return this.refresh();
  }

  readCommands(line: unknown): void {
    const commands = withCommands(line)?.commands.filter(({ name }) => !name.startsWith("_"));
    if (commands) {
      this.#commands = commands.map(({ name, description, argumentHint }) => ({
        name,
        description: description ?? "",
        ...(argumentHint && { hint: argumentHint }),
      }));
      this.#offer({ commands: this.#commands });
    }
  }

  /** Only a turn's first line says which commands need its own interface. */
  readTurnStart(line: unknown): void {
    const unusable = withTerminalCommands(line)?.terminal_slash_commands ?? [];
    const usable = this.#commands.filter(({ name }) => !unusable.includes(name));
    if (usable.length < this.#commands.length) {
      this.#commands = usable;
      this.#offer({ commands: usable });
    }
  }

  setModel(model: string): Effect.Effect<void, RuntimeFailed> {
    return Effect.andThen(this.#control.ask("set_model", { model }), () => {
      this.#chosen = model;
      return this.refresh();
    });
  }

  setEffort(effortLevel: string): Effect.Effect<void, RuntimeFailed> {
    return Effect.andThen(this.#control.applySettings({ effortLevel }), this.refresh());
  }

  /** Asks what is in use, which `/model` and `/effort` change too. A version that cannot say is left be. */
  refresh(): Effect.Effect<void> {
    return this.#control.ask("get_settings").pipe(
      Effect.map((response) => this.#readSettings(response)),
      Effect.ignore,
    );
  }

  #readSettings(response: unknown): void {
    const applied = settings(response)?.applied;
    if (!applied) {
      return;
    }

    const names = this.#models.filter(
      ({ value, resolvedModel }) => (resolvedModel ?? value) === applied.model,
    );
    const model = names.find(({ value }) => value === this.#chosen) ?? names[0];
    this.#offer({
      model: model?.value ?? applied.model,
      thinkingLevels: (model?.supportedEffortLevels ?? []).map((id) => ({ id, name: levelName(id) })),
      thinking: typeof applied.effort === "string" ? applied.effort : null,
    });
    this.#wire.emit({ type: "metered", finding: { kind: "model", id: applied.model } });
  }

  #offer(offer: Partial<ChatOffer>): void {
    this.#wire.emit({ type: "offer", offer });
  }
}
