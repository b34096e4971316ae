import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { type Mirror, Mirrors } from "../../services/Mirrors.ts";
import { MirroredTerminal } from "./MirroredTerminal.ts";

function asMirror(terminal: MirroredTerminal): Mirror {
  return {
    write: async (chunks) => terminal.write(Buffer.concat(chunks)),
    resize: async (size) => terminal.resize(size),
    configure: async (options) => terminal.configure(options),
    screen: async (detail) => terminal.screen(detail),
    snapshot: async (extent) => terminal.snapshot(extent),
    lastLines: async (count) => terminal.lastLines(count),
    historySource: async () => terminal.historySource(),
    hint: async (hint) => terminal.hint(hint),
  };
}

/** Mirrors on the caller's own thread, for work that has no terminals to keep responsive. */
export const MirrorsInProcess: Layer.Layer<Mirrors> = Layer.succeed(Mirrors, {
  open: (options) =>
    Effect.acquireRelease(
      Effect.sync(() => new MirroredTerminal(options)),
      (terminal) => Effect.sync(() => terminal.close()),
    ).pipe(Effect.map(asMirror)),
});
