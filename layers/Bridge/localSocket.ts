import { chmodSync, lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer, type Server, type Socket } from "node:net";
import { dirname } from "node:path";
import * as Effect from "effect/Effect";
import * as FiberSet from "effect/FiberSet";
import { CannotListen, type LinkSocket } from "../../services/Bridge.ts";
import { Home } from "../../services/Home.ts";
import { type HomePaths, socketAddress } from "../../src/domain/host/homePaths.ts";
import type { LocalResponse } from "../../src/domain/host/localProtocol.ts";
import { describeBytes, limits } from "../../src/domain/limits.ts";
import { reasonOf } from "../../src/domain/text/reasonOf.ts";
import { listen } from "./listen.ts";
import { newSecret } from "./secrets.ts";
import { listenOnFile } from "./socketFile.ts";

const NEWLINE = 0x0a;
const REQUEST_TIMEOUT_MILLISECONDS = 30_000;

const TOO_LARGE: LocalResponse = {
  ok: false,
  kind: "refused",
  message: `The request is over the limit of ${describeBytes(limits.requestBytes)}. Send less at once.`,
};

function readOrMakeSecret({ socketSecret }: HomePaths): string {
  try {
    writeFileSync(socketSecret, newSecret(), { flag: "wx", mode: 0o600 });
  } catch {
    // It exists already, or reading it is about to say what is wrong.
  }
  return readFileSync(socketSecret, "utf8").trim();
}

function makeOwnerOnly(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (lstatSync(folder).uid !== process.getuid?.() && process.getuid?.() !== 0) {
    throw new Error(`${folder} belongs to another user`);
  }
  chmodSync(folder, 0o700);
}

function isAnswering(address: string): Effect.Effect<boolean> {
  return Effect.callback((resume) => {
    const probe = connect(address);
    probe.once("error", () => resume(Effect.succeed(false)));
    probe.once("connect", () => {
      probe.destroy();
      resume(Effect.succeed(true));
    });
  });
}

function listenOnPipe(server: Server, path: string) {
  return Effect.acquireRelease(listen(server, { path }), () => Effect.sync(() => server.close()));
}

function respond(connection: Socket, response: LocalResponse): void {
  connection.end(`${JSON.stringify(response)}\n`);
}

function asLink(connection: Socket): LinkSocket {
  return {
    write: (text) => void connection.write(text),
    onText: (listener) => void connection.setEncoding("utf8").on("data", listener),
  };
}

function readRequest(connection: Socket, onLine: (line: string) => void): void {
  const chunks: Buffer[] = [];
  let size = 0;
  connection.setTimeout(REQUEST_TIMEOUT_MILLISECONDS, () => connection.destroy());

  const finish = () => {
    // It goes on reading, or it would never learn that the client has gone.
    connection.off("data", take).resume();
    connection.setTimeout(0);
  };
  const take = (chunk: Buffer) => {
    const end = chunk.indexOf(NEWLINE);
    chunks.push(end < 0 ? chunk : chunk.subarray(0, end));
    size += chunk.length;
    if (size > limits.requestBytes) {
      finish();
      respond(connection, TOO_LARGE);
    } else if (end >= 0) {
      finish();
      onLine(Buffer.concat(chunks).toString());
    }
  };
  connection.on("data", take);
}

/** Takes the owner-only socket, unless another host has it, and gives its address. */
export const startLocalSocket = Effect.fnUntraced(function* (
  answer: (line: string, socket: LinkSocket) => Effect.Effect<LocalResponse>,
) {
  const { paths } = yield* Home;
  const cannotListen = (error: unknown) => {
    const reason = reasonOf(error);
    return new CannotListen({ message: `Cannot make the host's socket: ${reason}. Check ${paths.root}.` });
  };
  const attempt = <Value>(work: () => Value) => Effect.try({ try: work, catch: cannotListen });

  const address = yield* attempt(() =>
    socketAddress(paths.root, process.platform, () => readOrMakeSecret(paths)),
  );
  if (yield* isAnswering(address)) {
    return yield* new CannotListen({ message: `Another host is running in ${paths.root}. Use that one.` });
  }

  const isFile = process.platform !== "win32";
  if (isFile) {
    yield* attempt(() => {
      chmodSync(paths.root, 0o700);
      if (dirname(address) !== paths.root) {
        makeOwnerOnly(dirname(address));
      }
      rmSync(address, { force: true });
    });
  }

  const server = createServer();
  const connections = new Set<Socket>();
  yield* Effect.addFinalizer(() =>
    Effect.sync(() => {
      for (const connection of connections) {
        connection.destroySoon();
      }
    }),
  );

  const run = yield* FiberSet.makeRuntime();
  server.on("connection", (connection) => {
    connections.add(connection);
    connection.on("error", () => connection.destroy());
    connection.once("close", () => connections.delete(connection));
    readRequest(connection, (line) => {
      const call = run(
        Effect.map(answer(line, asLink(connection)), (response) => respond(connection, response)),
      );
      connection.once("close", () => call.interruptUnsafe());
    });
  });

  yield* Effect.mapError(
    isFile ? listenOnFile(server, address) : listenOnPipe(server, address),
    cannotListen,
  );
  return address;
});
