/** The commands that start, keep and find chats. */
import * as Effect from "effect/Effect";
import type * as Path from "effect/Path";
import { AgentCatalog } from "../../../services/AgentCatalog.ts";
import { Chat } from "../../../services/Chat.ts";
import type { Home } from "../../../services/Home.ts";
import type { Jobs } from "../../../services/Jobs.ts";
import type { Processes } from "../../../services/Processes.ts";
import type { Sessions } from "../../../services/Sessions.ts";
import type { Windows } from "../../../services/Windows.ts";
import { agents } from "../../agents/list.ts";
import { failed } from "../../domain/commands/CommandError.ts";
import type { Caller } from "../../domain/commands/caller.ts";
import { SessionId } from "../../domain/session/session.ts";
import { chooseAgent } from "../chooseAgent.ts";
import type { Handlers } from "../handlers.ts";
import { resolveSession } from "../resolveSession.ts";
import { resolveTypedPath } from "../resolveTypedPath.ts";
import { environmentFor, showToCaller, startChat } from "../startSession.ts";
import { resolveChat } from "./turns.ts";

const listChatAgents = Effect.fnUntraced(function* ({ environment }: Caller) {
  const catalog = yield* AgentCatalog;
  const able = agents.flatMap((agent) => (agent.chat ? [{ agent, runtime: agent.chat }] : []));
  return yield* Effect.forEach(able, ({ agent, runtime: { capabilities } }) =>
    Effect.map(catalog.locate(agent, environment), (launch) => {
      return { id: agent.id, name: agent.name, installed: launch !== undefined, capabilities };
    }),
  );
});

/** Unless one is named: the default agent if it can hold this chat, or else the first installed that can. */
const chooseChatAgent = Effect.fnUntraced(function* (
  named: string | undefined,
  plan: boolean,
  caller: Caller,
) {
  const catalog = yield* AgentCatalog;
  if (named?.trim()) {
    return yield* chooseAgent(named, caller);
  }

  const usual = yield* Effect.orElseSucceed(catalog.choose(undefined, caller.environment), () => undefined);
  const able = (yield* listChatAgents(caller)).filter(
    ({ installed, capabilities }) => installed && (capabilities.plan || !plan),
  );
  const chosen = able.find(({ id }) => id === usual?.id) ?? able[0];
  const what = plan ? "a chat in plan mode" : "a chat";
  return yield* chosen
    ? catalog.choose(chosen.id)
    : failed(`No agent that can hold ${what} is installed. Run \`ember chat agents\`.`);
});

function typedId(typed: string): SessionId {
  return SessionId.make(typed.trim().toLowerCase());
}

/** An open session however it is named, or a closed chat by its id. An agent reads only what is open. */
const resolveStored = Effect.fnUntraced(function* (reference: string | undefined, caller: Caller) {
  const stored = caller.rights === "person" ? yield* (yield* Chat).list : [];
  const byId = stored.find(({ id }) => id === typedId(reference ?? ""));
  return byId?.id ?? (yield* resolveChat(reference, caller)).session.id;
});

type Needs = AgentCatalog | Chat | Home | Jobs | Path.Path | Processes | Sessions | Windows;

export const chatHandlers: Handlers<Needs> = {
  "chat new": Effect.fnUntraced(function* ({ dir, name, model, plan = false, agent: named }, asker) {
    const caller = {
      ...asker,
      environment: asker.via === "mcp" ? yield* environmentFor(asker) : asker.environment,
    };
    const agent = yield* chooseChatAgent(named, plan, caller);
    const isPlaced = dir !== undefined || caller.session !== null;
    const folder = isPlaced ? yield* resolveTypedPath(dir, caller) : undefined;
    const { id } = yield* startChat({ agent, folder, name, model, planning: plan, caller });
    return { id };
  }),

  "chat agents": (_input, caller) => listChatAgents(caller),
  "chat list": () => Chat.use(({ list }) => list),

  "chat reopen": Effect.fnUntraced(function* (input, caller) {
    const { id } = yield* (yield* Chat).reopen(typedId(input.chat));
    yield* showToCaller(id, caller);
    return { id };
  }),

  "chat delete": ({ chat }) => Chat.use(({ erase }) => Effect.as(erase(typedId(chat)), {})),

  "chat search": Effect.fnUntraced(function* (input, caller) {
    const only = input.in === undefined ? undefined : yield* resolveStored(input.in, caller);
    return yield* (yield* Chat).search(input.query, only);
  }),

  "chat export": Effect.fnUntraced(function* (input, caller) {
    return yield* (yield* Chat).markdown(yield* resolveStored(input.session, caller));
  }),

  "chat terminal": Effect.fnUntraced(function* (input, caller) {
    const session = yield* resolveSession(input.session, caller);
    const { id } = yield* (yield* Chat).openInTerminal(session.id, caller);
    yield* showToCaller(id, caller);
    return { id };
  }),
};
