import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import type { AgentCatalog } from "../../../services/AgentCatalog.ts";
import { Config } from "../../../services/Config.ts";
import { TodoCheck } from "../../../services/TodoCheck.ts";
import { badUsage, failed } from "../../domain/commands/CommandError.ts";
import { decodeAnswer } from "../../domain/run/structuredAnswer.ts";
import { oneLine } from "../../domain/text/oneLine.ts";
import { Proposals } from "../../domain/todo/check/proposals.ts";
import { describeSource } from "../../domain/todo/check/report.ts";
import { type SourceId, sourceIds } from "../../domain/todo/sources.ts";
import { chooseAgent } from "../chooseAgent.ts";
import type { Handlers } from "../handlers.ts";

const chooseSources = Effect.fnUntraced(function* (named: ReadonlyArray<SourceId> = []) {
  const { todo } = yield* (yield* Config).settings;
  const sources = sourceIds.filter((source) => (named.length > 0 ? named.includes(source) : todo[source]));
  if (sources.length === 0) {
    return yield* failed(
      "No source is chosen. Turn one on in Settings › Todo, or name one: ember todo check github",
    );
  }
  return sources;
});

export const todoCheckHandlers: Handlers<AgentCatalog | Config | TodoCheck> = {
  "todo check": Effect.fnUntraced(function* (input, caller) {
    const { environment, via } = caller;
    const sources = yield* chooseSources(input.sources);
    const agent = yield* chooseAgent(input.agent, caller);
    const { has, note } = agent.capabilities.connectors;
    if (!has) {
      return yield* failed(
        `${agent.name} is refused for a check: ${note}. Choose another with --agent or in Settings › Agent.`,
      );
    }

    const check = yield* TodoCheck;
    const finished = yield* check.start({ sources, agent, environment });
    // A window may close or reload meanwhile, and it shows the report itself.
    if (via === "window") {
      return yield* finished;
    }

    const report = yield* Effect.onInterrupt(finished, () => check.cancel);
    if (!report.sources.some(({ state }) => state === "checked")) {
      return yield* failed(report.sources.map(describeSource).join(" "));
    }
    return report;
  }),

  "todo check cancel": () => TodoCheck.use((check) => Effect.as(check.cancel, {})),

  "todo check undo": () => TodoCheck.use((check) => Effect.map(check.undo, (kept) => ({ kept }))),

  "todo check status": () => TodoCheck.use((check) => check.current),

  "todo check plan": Effect.fnUntraced(function* (input, caller) {
    return yield* (yield* TodoCheck).plan(yield* chooseSources(input.sources), caller.environment);
  }),

  "todo check apply": Effect.fnUntraced(function* (input) {
    const startedAt = /^\d{4}-\d\d-\d\dT/.test(input.startedAt) ? Date.parse(input.startedAt) : Number.NaN;
    if (!(startedAt <= (yield* Clock.currentTimeMillis))) {
      return yield* badUsage(
        "--started-at takes the time that `ember todo check plan` gave, which is in the past.",
      );
    }

    const proposals = yield* Effect.fromResult(decodeAnswer(Proposals, input.proposals)).pipe(
      Effect.mapError((problem) =>
        badUsage(
          `The proposals cannot be used: ${oneLine(problem, 300)}. \`ember todo check plan\` shows their form.`,
        ),
      ),
    );
    return yield* (yield* TodoCheck).apply(input.source, proposals, startedAt);
  }),
};
