import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Transcripts } from "../../services/Transcripts.ts";
import { FileTail } from "./FileTail.ts";
import { findFiles, readEnds } from "./files.ts";

export const TranscriptsLive = Layer.succeed(Transcripts, {
  find: (search) => Effect.promise(async () => (await findFiles(search))[0]?.file ?? null),

  changedSince: (search, time) =>
    Effect.promise(async () => {
      const changed = (await findFiles(search)).filter(({ changedAt }) => changedAt >= time);
      const reads = await Promise.allSettled(
        changed.map(async ({ file }) => ({ file, ...(await readEnds(file)) })),
      );
      return reads.flatMap((read) => (read.status === "fulfilled" ? [read.value] : []));
    }),

  follow: (where, onRecords) =>
    Effect.acquireRelease(
      Effect.sync(() => new FileTail(where, onRecords)),
      (tail) => Effect.sync(() => tail.close()),
    ).pipe(Effect.map((tail) => ({ catchUp: Effect.promise(() => tail.catchUp()) }))),
});
