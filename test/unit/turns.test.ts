import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import { expect, test } from "vitest";
import { Turns } from "../../src/domain/events/Turns.ts";

test("work waits only for its own key, and a key is forgotten however its work ends", async () => {
  const turns = new Turns();
  const done = [];
  const note = (name) => Effect.sync(() => done.push(name));
  const gate = Deferred.makeUnsafe();

  const first = Effect.runFork(turns.take("shop", Effect.andThen(Deferred.await(gate), note("first"))));
  const dropped = Effect.runFork(turns.take("shop", note("dropped")));
  await Effect.runPromise(Fiber.interrupt(dropped));
  const second = Effect.runFork(turns.take("shop", note("second")));
  await Effect.runPromise(turns.take("blog", note("other")));
  await Effect.runPromiseExit(turns.take("blog", Effect.fail("refused")));
  expect(turns.busyKeys).toBe(1);

  await Effect.runPromise(Effect.andThen(Deferred.succeed(gate, undefined), Fiber.joinAll([first, second])));
  expect(done).toEqual(["other", "first", "second"]);
  expect(turns.busyKeys).toBe(0);
});
