/** The requests that Ember makes of Claude Code beside the conversation, and its replies to those it gets. */
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { RuntimeFailed, type Wire } from "../../../domain/chat/runtime.ts";
import { maybe, maybeText, shape } from "../../../domain/json/shape.ts";

const responseLine = shape({
  response: Schema.Struct({
    subtype: Schema.String,
    request_id: Schema.String,
    response: maybe(Schema.Unknown),
    error: maybeText,
  }),
});

export class Control {
  readonly #wire: Wire;
  readonly #waiting = new Map<string, (outcome: Effect.Effect<unknown, RuntimeFailed>) => void>();
  #made = 0;

  constructor(wire: Wire) {
    this.#wire = wire;
  }

  send(line: object): void {
    this.#wire.send(JSON.stringify(line));
  }

  /** For a request whose response is of no interest. Gives its id. */
  tell(subtype: string, fields: object = {}): string {
    this.#made += 1;
    const id = `ember-${this.#made}`;
    this.send({ type: "control_request", request_id: id, request: { subtype, ...fields } });
    return id;
  }

  ask(subtype: string, fields: object = {}): Effect.Effect<unknown, RuntimeFailed> {
    return Effect.callback((resume) => {
      const id = this.tell(subtype, fields);
      this.#waiting.set(id, resume);
      return Effect.sync(() => this.#waiting.delete(id));
    });
  }

  /** These last as long as the process, and are written nowhere. Null takes one back. */
  applySettings(settings: object): Effect.Effect<unknown, RuntimeFailed> {
    return this.ask("apply_flag_settings", { settings });
  }

  reply(request: string, response: object): void {
    this.send({ type: "control_response", response: { subtype: "success", request_id: request, response } });
  }

  reject(request: string, error: string): void {
    this.send({ type: "control_response", response: { subtype: "error", request_id: request, error } });
  }

  readResponse(line: unknown): void {
    const fields = responseLine(line)?.response;
    const resume = fields && this.#waiting.get(fields.request_id);
    if (!fields || !resume) {
      return;
    }

    this.#waiting.delete(fields.request_id);
    resume(
      fields.subtype === "success"
        ? Effect.succeed(fields.response)
        : Effect.fail(new RuntimeFailed({ message: fields.error || "Claude Code refused the request." })),
    );
  }
}
