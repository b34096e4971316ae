import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Schema from "effect/Schema";
import * as Stream from "effect/Stream";
import { Home } from "../../services/Home.ts";
import { Keychain, KeychainFailed } from "../../services/Keychain.ts";
import { Processes } from "../../services/Processes.ts";
import type { English } from "../../src/domain/language/catalog.ts";
import { limits } from "../../src/domain/limits.ts";
import { without } from "../../src/domain/process/environment.ts";

const Answer = Schema.fromJsonString(
  Schema.Struct({ secret: Schema.NullOr(Schema.String), failure: Schema.NullOr(Schema.String) }),
);

const NO_KEYCHAIN: English = "no keychain was found";

function failure(message: English): KeychainFailed {
  return new KeychainFailed({ message });
}

export const KeychainLive: Layer.Layer<Keychain, never, Home | Processes> = Layer.effect(
  Keychain,
  Effect.gen(function* () {
    const home = yield* Home;
    const processes = yield* Processes;
    const launch = {
      file: process.execPath,
      args: [join(home.distribution, "resources", "keychain", "keychain.mjs")],
      cwd: home.userHome,
      environment: without(home.environment, (name) => name === "NODE_OPTIONS"),
    };

    const ask = Effect.fnUntraced(
      function* (action: "read" | "write" | "remove", name: string, secret?: string) {
        if (home.environment.EMBER_KEYCHAIN === "off") {
          return yield* failure("EMBER_KEYCHAIN is off");
        }
        const account = `${name} (${home.paths.root})`;
        const child = yield* processes.spawn(launch, JSON.stringify({ action, account, secret }));
        yield* Effect.forkScoped(Stream.runDrain(child.stderr));
        const answer = yield* Schema.decodeEffect(Answer)(yield* Stream.mkString(child.stdout));
        if (answer.failure !== null) {
          return yield* failure(
            answer.failure === "NoStorageAccess" ? "the keychain is locked" : NO_KEYCHAIN,
          );
        }
        return answer.secret ?? undefined;
      },
      Effect.scoped,
      Effect.timeout(`${limits.keychainSeconds} seconds`),
      Effect.catchTags({
        SpawnFailed: () => failure(NO_KEYCHAIN),
        SchemaError: () => failure(NO_KEYCHAIN),
        TimeoutError: () => failure("the keychain did not answer"),
      }),
    );

    return Keychain.of({
      read: (name) => ask("read", name),
      write: (name, secret) => Effect.asVoid(ask("write", name, secret)),
      remove: (name) => Effect.asVoid(ask("remove", name)),
    });
  }),
);
