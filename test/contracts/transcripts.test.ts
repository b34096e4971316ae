import { appendFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { TranscriptsLive } from "../../layers/Transcripts/TranscriptsLive.ts";
import { Transcripts } from "../../services/Transcripts.ts";
import { folderWith, writeFiles } from "../support/folderWith.ts";
import { eventually } from "../support/liveProcesses.ts";

function following(where, body: (records: unknown[], catchUp: () => Promise<void>) => Promise<void>) {
  const records: unknown[] = [];
  return Effect.runPromise(
    Effect.gen(function* () {
      const tail = yield* Transcripts.use((service) =>
        service.follow(where, (batch) => records.push(...batch)),
      );
      yield* Effect.promise(() => body(records, () => Effect.runPromise(tail.catchUp)));
    }).pipe(Effect.scoped, Effect.provide(TranscriptsLive)),
  );
}

test("a transcript is followed from before it exists, in whole lines only", async () => {
  const folder = folderWith();
  await following({ folder, pattern: "*/talk-*.jsonl" }, async (records, catchUp) => {
    await catchUp();
    writeFiles(folder, { "day/talk-1.jsonl": '\uFEFF{"n":1}\r\n\nnot json\n{"cut' });
    await catchUp();
    expect(records).toEqual([{ n: 1 }]);

    const file = join(folder, "day", "talk-1.jsonl");
    const rest = Buffer.from('":"世"}\n');
    appendFileSync(file, rest.subarray(0, 4));
    await catchUp();
    appendFileSync(file, rest.subarray(4));
    await eventually(() => expect(records).toEqual([{ n: 1 }, { cut: "世" }]));
  });
});

test("a transcript that is replaced or cut short is read again", async () => {
  const folder = folderWith({ talk: '{"n":1}\n', next: '{"n":2}\n{"n":3}\n' });
  await following(join(folder, "talk"), async (records, catchUp) => {
    await catchUp();
    renameSync(join(folder, "next"), join(folder, "talk"));
    await catchUp();
    writeFiles(folder, { talk: '{"n":4}\n' });
    await catchUp();
    expect(records).toEqual([1, 2, 3, 4].map((n) => ({ n })));
  });
});

test("only the end of a long past is read", async () => {
  const folder = folderWith({ talk: `{"first":1}\n{"long":"${"x".repeat(3e6)}"}\n{"last":1}\n` });
  await following(join(folder, "talk"), async (records, catchUp) => {
    await catchUp();
    expect(records).toEqual([{ last: 1 }]);
  });
});
