import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as FileSystem from "effect/FileSystem";
import * as Layer from "effect/Layer";
import * as Schema from "effect/Schema";
import { ProjectNotFound, Projects } from "../../services/Projects.ts";
import { Store } from "../../services/Store.ts";
import { limits } from "../../src/domain/limits.ts";
import { findProject, type Project, projectName } from "../../src/domain/project/project.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";

const Row = Schema.Struct({ path: Schema.String, seenAt: Schema.Finite });

/** Replacing a row gives it the highest rowid, which orders two that were seen in one millisecond. */
const LATEST_FIRST = "ORDER BY seen_at DESC, rowid DESC";

export const ProjectsLive: Layer.Layer<Projects, never, FileSystem.FileSystem | Store> = Layer.effect(
  Projects,
  Effect.gen(function* () {
    const store = yield* Store;
    const fileSystem = yield* FileSystem.FileSystem;

    const isThere = ({ path }: typeof Row.Type) => Effect.orElseSucceed(fileSystem.exists(path), () => false);

    const list = Effect.gen(function* () {
      const rows = yield* store.select(Row, [`SELECT path, seen_at AS seenAt FROM projects ${LATEST_FIRST}`]);
      const present = yield* Effect.filter(rows, isThere, { concurrency: "unbounded" });
      const paths = present.map(({ path }) => path);
      return present.map((row): Project => ({ ...row, name: projectName(row.path, paths) }));
    });

    return Projects.of({
      list,
      see: Effect.fnUntraced(function* ({ main: path }) {
        const seenAt = yield* Clock.currentTimeMillis;
        yield* store.write(
          ["INSERT OR REPLACE INTO projects (path, seen_at) VALUES (?, ?)", path, Math.round(seenAt)],
          [
            `DELETE FROM projects WHERE path NOT IN (SELECT path FROM projects ${LATEST_FIRST} LIMIT ?)`,
            limits.projects,
          ],
        );
      }),
      resolve: Effect.fnUntraced(function* (reference) {
        const message = `There is no project "${oneLine(reference, 60)}". Run \`ember projects\` to see them.`;
        return findProject(yield* list, reference) ?? (yield* new ProjectNotFound({ message }));
      }),
      forget: ({ path }) => store.write(["DELETE FROM projects WHERE path = ?", path]),
    });
  }),
);
