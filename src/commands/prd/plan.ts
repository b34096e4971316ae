import { basename, join } from "node:path";
import * as Effect from "effect/Effect";
import { FileSystem } from "effect/FileSystem";
import type { AgentCatalog } from "../../../services/AgentCatalog.ts";
import { AgentRunner } from "../../../services/AgentRunner.ts";
import { Foreground } from "../../../services/Foreground.ts";
import type { Git } from "../../../services/Git.ts";
import { Home } from "../../../services/Home.ts";
import { LoopFiles } from "../../../services/LoopFiles.ts";
import type { LoopRuns } from "../../../services/LoopRuns.ts";
import { describeTool } from "../../domain/attach/payloads.ts";
import { badUsage, failed, timedOut } from "../../domain/commands/CommandError.ts";
import { checksOf } from "../../domain/loop/config.ts";
import {
  citedFiles,
  criteriaOf,
  FEWEST_CRITERIA,
  MOST_CRITERIA,
  Plan,
  planPrompt,
  prdMarkdown,
} from "../../domain/loop/plan.ts";
import { resolveDependencies } from "../../domain/loop/prd/dependencies.ts";
import { prdIdOf } from "../../domain/loop/prd/ids.ts";
import type { ProgressEvent } from "../../domain/run/events.ts";
import { oneLine } from "../../domain/text/oneLine.ts";
import { chooseAgent } from "../chooseAgent.ts";
import type { Handlers } from "../handlers.ts";
import { checkoutOf } from "./place.ts";
import { readStatus } from "./snapshot.ts";

const LONGEST_PROGRESS_LINE = 100;

/** What the reader of a new PRD should look at first. */
const doubtsAbout = Effect.fnUntraced(function* (root: string, criteria: ReadonlyArray<string>) {
  const fileSystem = yield* FileSystem;
  const doubts: string[] = [];
  if (criteria.length < FEWEST_CRITERIA || criteria.length > MOST_CRITERIA) {
    const advice =
      criteria.length > MOST_CRITERIA ? "Consider splitting it." : "See that they cover the work.";
    doubts.push(
      `A PRD usually has ${FEWEST_CRITERIA} to ${MOST_CRITERIA} criteria, and this has ${criteria.length}. ${advice}`,
    );
  }

  const missing = yield* Effect.filter(citedFiles(criteria), (path) =>
    Effect.match(fileSystem.access(join(root, path)), { onFailure: () => true, onSuccess: () => false }),
  );
  if (missing.length > 0) {
    doubts.push(`It cites files that do not exist, and does not call them new: ${missing.join(", ")}.`);
  }
  return doubts;
});

export const planHandlers: Handlers<
  AgentCatalog | AgentRunner | FileSystem | Foreground | Git | Home | LoopFiles | LoopRuns
> = {
  plan: Effect.fnUntraced(function* (input, caller) {
    const description = input.description.join(" ").trim();
    if (description === "") {
      return yield* badUsage('Say what to build, as in: ember plan "Let people reset their password"');
    }

    const files = yield* LoopFiles;
    const foreground = yield* Foreground;
    const { environment } = caller;
    const root = yield* checkoutOf(caller);
    const { config } = yield* files.readConfig(root);
    const { status } = yield* readStatus(root);
    const agent = yield* chooseAgent(input.agent, caller, config.runner.type ?? undefined);

    const instructions = yield* (yield* FileSystem).readFileString(
      join((yield* Home).distribution, "resources", "prompts", "plan.md"),
    );
    const memory = yield* files.readMemory(root);
    const prompt = planPrompt(instructions, {
      description,
      prds: status.prds,
      checks: checksOf(config),
      memory,
    });
    const onProgress = (event: ProgressEvent) =>
      event.kind === "toolCall"
        ? foreground.say(
            `  ${oneLine(describeTool(event.name, event.input).replaceAll(`${root}/`, ""), LONGEST_PROGRESS_LINE)}`,
          )
        : Effect.void;

    const studying = `${agent.name} is studying ${oneLine(basename(root))}, read-only.`;
    yield* foreground.say(studying);
    yield* foreground.show("working", studying);
    // The configured model is the configured agent's, and another would not know it.
    const isConfigured = input.agent === undefined || agent.id === config.runner.type;
    const model = (isConfigured && config.runner.model) || undefined;
    const request = {
      agent: agent.id,
      model,
      prompt,
      cwd: root,
      environment,
      timeoutMilliseconds: config.runner.timeoutMs,
    };
    const { answer, usage } = yield* (yield* AgentRunner)
      .structured({ ...request, access: { mode: "readOnly" } }, Plan, onProgress)
      .pipe(
        Effect.catchTag("RunTimedOut", ({ message }) =>
          timedOut(`${message} The limit is runner.timeoutMs.`),
        ),
        Effect.raceFirst(Effect.andThen(foreground.interrupted, failed("Stopped. No PRD was written."))),
      );

    const criteria = criteriaOf(answer);
    if (criteria.length === 0) {
      return yield* failed(
        `${agent.name} gave no criteria, so no PRD was written. Say more about what to build.`,
      );
    }
    const existing = status.prds.map(({ id, title, file }) => ({ id, title, filename: file }));
    const { ids } = resolveDependencies(answer.dependsOn ?? [], existing);
    const file = yield* files.addPrd(root, answer.title, prdMarkdown(answer, ids));
    const warnings = yield* doubtsAbout(
      root,
      criteria.map(({ text }) => text),
    );
    yield* foreground.show("done", `Wrote ${file}.`);
    return {
      id: prdIdOf(file),
      title: oneLine(answer.title),
      file,
      criteria,
      agent: agent.id,
      costUsd: usage.costUsd,
      warnings,
    };
  }),
};
