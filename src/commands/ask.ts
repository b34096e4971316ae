import * as Effect from "effect/Effect";
import type * as Path from "effect/Path";
import type { AgentCatalog } from "../../services/AgentCatalog.ts";
import { AgentRunner } from "../../services/AgentRunner.ts";
import type { Home } from "../../services/Home.ts";
import type { Sessions } from "../../services/Sessions.ts";
import { badUsage, timedOut } from "../domain/commands/CommandError.ts";
import { chooseAgent } from "./chooseAgent.ts";
import type { Handlers } from "./handlers.ts";
import { resolveTypedPath } from "./resolveTypedPath.ts";

export const askHandlers: Handlers<AgentCatalog | AgentRunner | Home | Path.Path | Sessions> = {
  ask: Effect.fnUntraced(function* (input, caller) {
    const { environment } = caller;
    const prompt = input.prompt.join(" ");
    if (prompt.trim() === "") {
      return yield* badUsage('Say what to ask, as in: ember ask "What does this project do?"');
    }

    const agent = yield* chooseAgent(input.agent, caller);

    const runner = yield* AgentRunner;
    const { reply } = yield* runner
      .run({
        agent: agent.id,
        prompt,
        cwd: yield* resolveTypedPath(undefined, caller),
        access: { mode: "readOnly" },
        environment,
        timeoutMilliseconds: input.timeout === undefined ? undefined : input.timeout * 1000,
      })
      .pipe(Effect.catchTag("RunTimedOut", ({ message }) => timedOut(message)));
    return { reply, agent: agent.id };
  }),
};
