import { resolve } from "node:path";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Scope from "effect/Scope";
import * as Semaphore from "effect/Semaphore";
import * as Stream from "effect/Stream";
import { type BranchRequest, Chat, type ChatRequest, NotAChat } from "../../services/Chat.ts";
import type { Checkpoints } from "../../services/Checkpoints.ts";
import { Config } from "../../services/Config.ts";
import { Home } from "../../services/Home.ts";
import { CannotRevive, type DriverHost, Sessions } from "../../services/Sessions.ts";
import type { Statement, StoreFailed } from "../../services/Store.ts";
import type { Entry } from "../../src/domain/chat/entry.ts";
import { branchedEntries, branchedRecord } from "../../src/domain/chat/origin.ts";
import { type ChatRecord, newRecord } from "../../src/domain/chat/record.ts";
import type { Caller } from "../../src/domain/commands/caller.ts";
import type { Environment } from "../../src/domain/host/localProtocol.ts";
import { limits } from "../../src/domain/limits.ts";
import { newId } from "../../src/domain/session/newId.ts";
import { SessionId } from "../../src/domain/session/session.ts";
import { expandHome } from "../../src/domain/text/expandHome.ts";
import { makeArchive } from "./archive.ts";
import { chatAgent, type HostedChat, hostChat } from "./hostChat.ts";
import { followNeighbours } from "./neighbours.ts";
import { openInTerminal } from "./openInTerminal.ts";
import { checkPlanning, refuse } from "./refusals.ts";
import { type CliNeeds, locateCli } from "./startCli.ts";
import { chatStatement, copyImages, entryStatements, makeTables } from "./tables.ts";

const DRIVER = "chat";

const NOT_A_CHAT = "That session is not a chat. Name another one, or start one with `ember chat new`.";

interface Founding {
  readonly record: ChatRecord;
  readonly name: string | undefined;
  readonly caller: Caller;
  /** For a branch. */
  readonly past?: { readonly of: SessionId; readonly entries: ReadonlyArray<Entry> };
}

const make = Effect.gen(function* () {
  const { userHome } = yield* Home;
  const config = yield* Config;
  const sessions = yield* Sessions;
  const provide = Effect.provideContext(yield* Effect.context<CliNeeds | Checkpoints | Sessions>());
  const tables = yield* makeTables;
  const chats = new Map<SessionId, HostedChat>();
  const archive = makeArchive(tables, (id) => chats.has(id));
  /** A closed chat is reopened once, and not erased meanwhile. */
  const reopening = yield* Semaphore.make(1);

  const hosted = (id: SessionId) =>
    Effect.suspend(() => {
      const chat = chats.get(id);
      return chat ? Effect.succeed(chat) : Effect.fail(new NotAChat({ message: NOT_A_CHAT }));
    });

  const saveAll = Effect.suspend(() =>
    Effect.forEach([...chats.values()], ({ conversation }) => conversation.journal.save),
  );

  const open = Effect.fnUntraced(function* (host: DriverHost, environment?: Environment) {
    if (chats.size >= limits.chats) {
      return yield* refuse(`Ember holds at most ${limits.chats} open chats. Close one first.`);
    }
    const scope = yield* Effect.scope;
    const record = yield* archive.load(host.id);
    yield* Effect.addFinalizer(() => Effect.sync(() => chats.delete(host.id)));
    const chat = yield* provide(Scope.provide(hostChat(host, tables, record, environment), scope));
    chats.set(host.id, chat);
    return chat;
  });

  const revive = Effect.fnUntraced(
    function* (host: DriverHost) {
      return (yield* open(host)).driver;
    },
    Effect.mapError(({ message }) => new CannotRevive({ message: `Cannot bring a chat back: ${message}` })),
  );
  yield* sessions.registerDriver(DRIVER, revive);

  yield* Stream.runForEach(sessions.changes, (cards) =>
    Effect.map(sessions.list, (open) => {
      for (const chat of chats.values()) {
        followNeighbours(chat, { cards, sessions: open });
      }
    }),
  ).pipe(Effect.forkScoped);

  const found = Effect.fnUntraced(function* ({ record, name, caller, past }: Founding) {
    const id = SessionId.make(newId());
    const entries = past?.entries ?? [];
    const images = entries.flatMap((entry) => (entry.kind === "user" ? entry.images : []));
    const statements: ReadonlyArray<Statement> = [
      chatStatement(id, record, entries.at(-1), yield* Clock.currentTimeMillis),
      ...(past ? [copyImages(past.of, id, images)] : []),
    ];

    const makeDriver = Effect.fnUntraced(function* (host: DriverHost) {
      yield* tables.write(...statements);
      for (let start = 0; start < entries.length; start += limits.chatPageEntries) {
        const page = entries.slice(start, start + limits.chatPageEntries);
        yield* tables.write(...page.flatMap((entry) => entryStatements(id, entry)));
        yield* Effect.yieldNow;
      }
      const { conversation, driver, fork } = yield* open(host, caller.environment);
      fork(conversation.warmUp());
      conversation.journal.touch();
      return driver;
    });
    return yield* sessions.add({
      id,
      name,
      driver: DRIVER,
      make: (host) => Effect.onError(makeDriver(host), () => Effect.ignore(tables.erase(id))),
    });
  });

  const create = Effect.fnUntraced(function* (request: ChatRequest) {
    const { caller, name, planning = false, plansFor = null } = request;
    const agent = yield* chatAgent(request.agent, request.agent.name);
    yield* checkPlanning(agent, planning);
    const typed = request.folder ?? caller.cwd ?? (yield* config.settings).shell.folder;
    const cwd = resolve(caller.cwd ?? userHome, expandHome(typed, userHome));
    yield* provide(locateCli(agent, cwd, caller.environment));

    const model = request.model?.trim() || null;
    return yield* found({ record: { ...newRecord(agent.id, cwd), planning, plansFor, model }, name, caller });
  });

  const branch = Effect.fnUntraced(function* (of: SessionId, { end, folder, name, caller }: BranchRequest) {
    const { agent, journal } = (yield* hosted(of)).conversation;
    const cwd = folder ?? journal.record.cwd;
    yield* provide(locateCli(agent, cwd, caller.environment));
    yield* journal.flush;

    const kept = yield* tables.between(of, 1, end.id);
    const original = { id: of, record: journal.record, turns: journal.timeline.turn };
    const record = branchedRecord(original, end, cwd, agent.chat.capabilities);
    const entries = branchedEntries(original, kept, cwd, journal.now());
    return yield* found({ record, name, caller, past: { of, entries } });
  });

  const reopen = Effect.fnUntraced(function* (id: SessionId) {
    const present = yield* sessions.find(id);
    if (present !== undefined) {
      return present;
    }
    if (chats.has(id)) {
      return yield* refuse("That chat is still closing. Try again in a moment.");
    }
    const { givenName } = yield* archive.load(id);
    return yield* sessions
      .add({ id, name: givenName ?? undefined, driver: DRIVER, make: revive })
      .pipe(Effect.catchTag("BadName", ({ message }) => refuse(message)));
  }, reopening.withPermit);

  const erase = Effect.fnUntraced(function* (id: SessionId) {
    if (chats.has(id)) {
      return yield* refuse(`That chat is open. Close it first, with \`ember close ${id}\`.`);
    }
    yield* archive.load(id);
    yield* tables.erase(id);
    yield* sessions.forget(id);
  }, reopening.withPermit);

  const whenSaved = <Value, Failure>(read: Effect.Effect<Value, Failure | StoreFailed>) =>
    Effect.andThen(saveAll, read);

  return Chat.of({
    create,
    find: (id) => Effect.map(hosted(id), ({ controls }) => controls),
    branch,
    openInTerminal: (id, caller) =>
      Effect.flatMap(hosted(id), (chat) => provide(openInTerminal(chat, caller))),
    list: whenSaved(archive.list),
    search: (query, session) => whenSaved(archive.search(query, session)),
    markdown: (id) => whenSaved(archive.markdown(id)),
    history: (id) => whenSaved(archive.history(id)),
    reopen,
    erase,
  });
});

export const ChatLive = Layer.effect(Chat, make);
