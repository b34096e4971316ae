/** The deputy's process. It runs each errand just as the host would have. */
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import type * as Fiber from "effect/Fiber";
import { reasonOf } from "../../src/domain/text/reasonOf.ts";
import { runChild } from "./children.ts";
import type { Order, Reply } from "./errands.ts";

const running = new Map<number, Fiber.Fiber<unknown, unknown>>();

function reply(message: Reply): void {
  process.stdout.write(`${JSON.stringify(message)}\n`);
}

function take({ id, errand }: Order): void {
  if (errand === undefined) {
    running.get(id)?.interruptUnsafe();
    return;
  }
  const fiber = Effect.runFork(
    runChild(errand.launch, errand.timeoutMilliseconds, errand.options, errand.mark),
  );
  running.set(id, fiber);
  fiber.addObserver((exit) => {
    running.delete(id);
    const outcome = Exit.isSuccess(exit)
      ? { finished: exit.value }
      : { failure: reasonOf(Cause.squash(exit.cause)) };
    reply({ id, outcome });
  });
}

// Not `readline`, which also breaks at U+2028, and JSON leaves that as it is.
let unfinished = "";
process.stdin.setEncoding("utf8").on("data", (text: string) => {
  const lines = text.split("\n");
  lines[0] = unfinished + lines[0];
  unfinished = lines.pop() ?? "";
  for (const line of lines) {
    take(JSON.parse(line) as Order);
  }
});
// Its input ends when the host is killed. What is left running bears the host's mark, for the next host to end.
process.stdin.on("close", () => process.exit());
reply("ready");
