import * as Effect from "effect/Effect";
import type * as FileSystem from "effect/FileSystem";
import * as Option from "effect/Option";
import type * as Path from "effect/Path";
import * as Stream from "effect/Stream";
import { Activity } from "../../services/Activity.ts";
import type { AgentCatalog } from "../../services/AgentCatalog.ts";
import type { Chat } from "../../services/Chat.ts";
import { Delivery } from "../../services/Delivery.ts";
import type { Home } from "../../services/Home.ts";
import type { Jobs } from "../../services/Jobs.ts";
import type { Processes } from "../../services/Processes.ts";
import { Projects } from "../../services/Projects.ts";
import { type DriverState, type Session, Sessions } from "../../services/Sessions.ts";
import type { Terminals } from "../../services/Terminals.ts";
import type { Windows } from "../../services/Windows.ts";
import type { Workspaces } from "../../services/Workspaces.ts";
import { agents } from "../agents/list.ts";
import type { Agent } from "../domain/agent/agent.ts";
import { failed, refused } from "../domain/commands/CommandError.ts";
import type { Caller } from "../domain/commands/caller.ts";
import type { CommandInput } from "../domain/commands/table.ts";
import { limits } from "../domain/limits.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import { QUESTION_SETTLE, toJobQuestion } from "../domain/work/job.ts";
import { chooseAgent } from "./chooseAgent.ts";
import { checkSpawnWait, firstJobOf, handOut } from "./delegation.ts";
import { planningSession } from "./gate/planMode.ts";
import type { Handlers } from "./handlers.ts";
import { pathExists } from "./pathExists.ts";
import { resolveTypedPath } from "./resolveTypedPath.ts";
import { environmentFor, startChat, startSession } from "./startSession.ts";
import { callerIn, freshWorkspace } from "./workspace/agents.ts";

const LAST_WORDS_LINES = 6;

type Start = "ready" | "blocked" | "starting" | "exited";

/** Unless it names another, an agent starts one of its own kind. */
const chooseSubAgent = Effect.fnUntraced(function* (named: string | undefined, caller: Caller) {
  const own = yield* (yield* Sessions).find(caller.session);
  return yield* chooseAgent(named, caller, caller.rights === "agent" ? own?.card().agent?.id : undefined);
});

/** A folder that exists comes first, except for the orchestrator, which thinks in projects. */
const chooseFolder = Effect.fnUntraced(function* (typed: string | undefined, caller: Caller) {
  if (typed === undefined || typed.trim() === "") {
    return undefined;
  }

  const path = yield* resolveTypedPath(typed, caller);
  const exists = yield* pathExists(path);
  const project = yield* Effect.option((yield* Projects).resolve(typed));
  if (Option.isSome(project) && (!exists || caller.isOrchestrator)) {
    return project.value.path;
  }
  return exists
    ? path
    : yield* failed(`"${oneLine(typed, 200)}" is neither a folder nor a project. Run \`ember projects\`.`);
});

interface Place {
  readonly folder: string | undefined;
  readonly caller: Caller;
}

interface Form {
  readonly asChat: boolean;
  readonly planning: boolean;
}

const choosePlace = Effect.fnUntraced(function* (input: CommandInput<"spawn">, caller: Caller) {
  const folder = yield* chooseFolder(input.dir, caller);
  if (!input.workspace?.trim()) {
    return { folder, caller } satisfies Place;
  }
  const workspace = yield* freshWorkspace(input.workspace, yield* resolveTypedPath(folder, caller), caller);
  return { folder: workspace.path, caller: yield* callerIn(workspace, caller), workspace };
});

/** A sub-agent inherits plan mode. Where its terminal cannot be held to that, its chat may be. */
const chooseForm = Effect.fnUntraced(function* (agent: Agent, asChat: boolean, caller: Caller) {
  const planning = (yield* planningSession(caller)) !== undefined;
  if (!planning || (agent.attach.planning !== undefined && !asChat)) {
    return { asChat, planning };
  }
  if (agent.chat?.capabilities.plan) {
    return { asChat: true, planning };
  }
  const able = agents.filter(({ attach, chat }) => attach.planning ?? chat?.capabilities.plan);
  const ids = able.map(({ id }) => id).join(", ");
  return yield* refused(
    `This session is in plan mode, and ${agent.name} cannot be held to that. Choose one of: ${ids}.`,
  );
});

function startOf({ status, prompt, chat }: DriverState): Start {
  if (status.state === "exited" || (chat !== undefined && status.state === "error")) {
    return "exited";
  }
  if (prompt === "dialog") {
    return "blocked";
  }
  return prompt === "starting" || prompt === "absent" ? "starting" : "ready";
}

/** A screen that is still being drawn can look like a dialog for a moment. */
const untilUp = Effect.fnUntraced(function* (session: Session) {
  const settled = session.updates.pipe(
    Stream.mapEffect(() => {
      const pause = startOf(session.state()) === "blocked" ? Effect.sleep(QUESTION_SETTLE) : Effect.void;
      return Effect.map(pause, () => startOf(session.state()));
    }),
    Stream.filter((start) => start !== "starting"),
    Stream.runHead,
  );

  const start = yield* Effect.timeoutOrElse(settled, {
    duration: limits.agentStartSeconds * 1000,
    orElse: () => Effect.succeedSome<Start>("starting"),
  });
  return Option.isSome(start)
    ? start.value
    : yield* failed("The session was closed while its agent was starting. Start another, if it is wanted.");
});

/** Its card stays, so that the rest can be read. */
const failWithLastWords = Effect.fnUntraced(function* (agent: Agent, session: Session) {
  const lines = (yield* session.driver.read()).split("\n").filter((line) => line.trim() !== "");
  const said = oneLine(lines.slice(-LAST_WORDS_LINES).join(" "), 400);
  const words = said === "" ? "" : `, saying "${said}"`;
  return yield* failed(
    `${agent.name} exited as it started${words}. See session ${session.id}, or choose another agent.`,
  );
});

/** The brief joins the queue at once. Delivery holds it for as long as the agent starts or shows a dialog. */
const begin = Effect.fnUntraced(function* (
  agent: Agent,
  { name, brief }: CommandInput<"spawn">,
  { folder, caller }: Place,
  { asChat, planning }: Form,
) {
  const session = asChat
    ? yield* startChat({ agent, folder, name, caller })
    : yield* startSession({ program: { kind: "agent", agent, args: [], planning }, folder, name, caller });

  const sessions = yield* Sessions;
  const delivery = yield* Delivery;
  const sent = yield* brief === undefined
    ? Effect.undefined
    : handOut(caller, session, delivery.send(session, brief)).pipe(
        Effect.catchTag("NoRecipient", () => failWithLastWords(agent, session)),
        Effect.tapErrorTag(["BriefRefused", "StoreFailed"], () => sessions.close(session.id)),
      );

  if (caller.rights === "agent") {
    const summary = [name ?? agent.name, sent?.job.title].filter(Boolean).join(": ");
    yield* (yield* Activity).record({ kind: "spawn", session: caller.session, child: session.id, summary });
  }
  return { session, job: sent?.job };
}, Effect.uninterruptible);

type Needs =
  | Activity
  | AgentCatalog
  | Chat
  | Delivery
  | FileSystem.FileSystem
  | Home
  | Jobs
  | Path.Path
  | Processes
  | Projects
  | Sessions
  | Terminals
  | Windows
  | Workspaces;

export const spawnHandlers: Handlers<Needs> = {
  spawn: Effect.fnUntraced(function* (given, asker) {
    // A model may fill in every field, so a blank brief is none.
    const { brief = "", ...rest } = given;
    const input = brief.trim() === "" ? rest : given;
    const hasBrief = input === given;
    yield* checkSpawnWait(input, asker);

    const caller = { ...asker, environment: yield* environmentFor(asker) };
    const agent = yield* chooseSubAgent(input.agent?.trim() || undefined, caller);
    const form = yield* chooseForm(agent, input.chat === true, caller);
    if (hasBrief && !form.asChat && agent.typing === undefined) {
      return yield* failed(
        `${agent.name} takes no briefs: ${agent.capabilities.delivery.note}. Choose another.`,
      );
    }

    const place = yield* choosePlace(input, caller);
    const { session, job } = yield* begin(agent, input, place, form);
    const start = yield* untilUp(session);
    if (start === "exited") {
      return yield* failWithLastWords(agent, session);
    }

    const [question] = start === "blocked" ? session.questions() : [];
    const { id, name, cwd: folder } = session.card();
    const started = {
      id,
      name,
      agent: agent.id,
      cwd: folder,
      ...(place.workspace && { workspace: place.workspace }),
      start,
      question: question ? toJobQuestion(question) : null,
    };
    return { ...started, ...(yield* firstJobOf(caller, job, input, start === "ready")) };
  }),
};
