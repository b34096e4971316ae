import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Home } from "../../services/Home.ts";
import { Notifier } from "../../services/Notifier.ts";
import { Processes } from "../../services/Processes.ts";
import { type NotifierCall, notifierCalls } from "../../src/domain/attention/notifiers.ts";
import { HOUR_MILLISECONDS } from "../../src/domain/time/durations.ts";

/** After this long, a click on the notification is no longer waited for. */
const LONGEST_WAIT_MILLISECONDS = 12 * HOUR_MILLISECONDS;

export const NotifierLive: Layer.Layer<Notifier, never, Home | Processes> = Layer.effect(
  Notifier,
  Effect.gen(function* () {
    const home = yield* Home;
    const processes = yield* Processes;

    /** The host's own environment is the one that knows the display that it was started on. */
    const prepare = Effect.fnUntraced(function* (call: NotifierCall) {
      const environment = { ...(yield* processes.environment(home.environment)), ...call.environment };
      return yield* processes.prepare({
        program: call.program,
        args: call.args,
        cwd: home.paths.root,
        environment,
      });
    });

    const attempt = Effect.fnUntraced(function* (call: NotifierCall) {
      const launch = yield* Effect.orElseSucceed(prepare(call), () => undefined);
      if (launch === undefined) {
        return "unavailable";
      }

      const finished = yield* Effect.orElseSucceed(
        processes.run(launch, LONGEST_WAIT_MILLISECONDS),
        () => undefined,
      );
      if (finished !== undefined && finished.exit.code !== 0) {
        return "unavailable";
      }
      if (call.onClick === undefined) {
        return "shown";
      }
      return finished?.stdout.trim() === call.onClick ? "clicked" : "dismissed";
    });

    return Notifier.of({
      show: Effect.fnUntraced(function* (notification) {
        for (const call of notifierCalls(process.platform, notification)) {
          const outcome = yield* attempt(call);
          if (outcome !== "unavailable") {
            return outcome;
          }
        }
        return "unavailable";
      }),

      openWindow: prepare({
        program: process.execPath,
        args: [join(home.distribution, "cli.js"), "open"],
      }).pipe(
        Effect.flatMap(processes.detach),
        Effect.catch((failure) => Effect.logWarning(failure.message)),
      ),
    });
  }),
);
