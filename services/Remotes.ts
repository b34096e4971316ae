import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type * as Schema from "effect/Schema";
import type * as Scope from "effect/Scope";
import type * as Stream from "effect/Stream";
import type { BlockNews } from "../src/domain/blocks/block.ts";
import type { ChatNews } from "../src/domain/chat/state.ts";
import type { CommandError } from "../src/domain/commands/CommandError.ts";
import type { Environment } from "../src/domain/host/localProtocol.ts";
import type { Machine } from "../src/domain/remote/machine.ts";
import type { Asker } from "../src/domain/remote/protocol.ts";
import type { SessionId } from "../src/domain/session/session.ts";
import type { HostFrame } from "../src/domain/terminal/frames.ts";
import type { UsageSnapshot } from "../src/domain/usage/usage.ts";
import type { Viewer } from "./Bridge.ts";
import type { StoreFailed } from "./Store.ts";

export interface RemoteCall {
  readonly command: string;
  /** With ids as that machine knows them. */
  readonly input: Schema.Json;
  readonly asker: Asker;
}

type Change = Effect.Effect<Machine, CommandError | StoreFailed>;

/**
 * The other machines, the ssh link to each, and the driver of their sessions. What starts a connection
 * returns once it is up, has failed or has a question. `environment` is the caller's, for their ssh-agent.
 */
export class Remotes extends Context.Service<
  Remotes,
  {
    /** Run once the sessions are restored. Closing the scope drops every link. */
    readonly start: Effect.Effect<void, never, Scope.Scope>;
    add(name: string, target: string, environment: Environment | undefined): Change;
    remove(name: string): Effect.Effect<void, CommandError | StoreFailed>;
    connect(name: string, environment: Environment | undefined): Change;
    disconnect(name: string): Change;
    install(name: string, restart: boolean, environment: Environment | undefined): Change;
    /** With no answer, the attempt is given up. */
    reply(name: string, prompt: string, answer: string | undefined): Change;
    /** For ssh's askpass program, which shows by its environment which ssh it is asking for. */
    ask(text: string, environment: Environment): Effect.Effect<string, CommandError>;

    readonly list: Effect.Effect<ReadonlyArray<Machine>>;
    /** At once, then at each change. A slow reader gets only the latest. */
    readonly changes: Stream.Stream<ReadonlyArray<Machine>>;

    /** Sent at most once. The cards show its effect by the time that it returns. Its result is untrusted. */
    run(machine: string, call: RemoteCall): Effect.Effect<unknown, CommandError>;
    /** For a call that changes nothing: it waits out a lost link, and is then made again. */
    runPatiently(machine: string, call: () => RemoteCall): Effect.Effect<unknown, CommandError>;

    /** Of the remote sessions alone, as last heard. */
    readonly currentUsage: Effect.Effect<UsageSnapshot>;
    /** At once, then at each change. */
    readonly usage: Stream.Stream<UsageSnapshot>;
    /** It waits out a lost link, and then starts afresh. */
    chatNews(session: SessionId): Stream.Stream<ChatNews>;
    /** This machine's news with theirs. It starts afresh whenever a link does. */
    withBlockNews(own: Stream.Stream<BlockNews>): Stream.Stream<BlockNews>;
    /** Takes the channels of remote panes, and leaves the rest to `own`. */
    connectViewer(send: (frame: HostFrame) => void, own: Viewer): Viewer;
  }
>()("ember/Remotes") {}
