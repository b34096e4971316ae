/** How far behind each workspace is, and which would conflict. It changes no file, index or ref. */
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { Git } from "../../services/Git.ts";
import { limits } from "../../src/domain/limits.ts";
import { foldersOf } from "../../src/domain/workspace/names.ts";
import type { WorkspaceRecord } from "../../src/domain/workspace/record.ts";
import { type Clash, isEnvFile, type WorkspaceId } from "../../src/domain/workspace/workspace.ts";
import { exists, refusal } from "./disk.ts";
import { Registry } from "./Registry.ts";
import { distance, gitIn, stoppedIn } from "./repository.ts";
import type { Scripts } from "./scripts.ts";

/** A workspace's working tree at one moment. */
interface Picture {
  readonly commit: string;
  /** Equal while nothing that matters has changed. */
  readonly key: string;
  /** Where it left its base, and the files that it has changed since. */
  readonly forkPoint: string;
  readonly changed: ReadonlySet<string>;
  readonly folders: ReadonlySet<string>;
}

const NAMES_CHANGED = ["diff-tree", "-r", "-z", "--name-only", "--no-renames"];

const guarded = ({ path, project }: WorkspaceRecord) => gitIn(path, project, undefined, "guarded");

function reachesInto(one: Picture, other: Picture): boolean {
  return [...one.changed].some((file) => other.changed.has(file) || other.folders.has(file));
}

const takePicture = Effect.fnUntraced(function* (record: WorkspaceRecord, earlier: Picture | undefined) {
  const git = yield* guarded(record);
  const copied = new Set(record.copied);
  const { commit, tree, head } = yield* (yield* Git).snapshot(git.repository, {
    message: "Conflict check",
    // Without its filter, such as Git LFS, a file that was only touched would count as changed.
    mode: "userWithoutHooks",
    largestFileBytes: limits.comparedFileBytes,
    leavesOut: (path) => isEnvFile(path) || copied.has(path),
  });
  const forkPoint =
    (yield* git.ask(["merge-base", record.base.ref, commit])) ?? record.cutAt ?? head ?? commit;
  const key = `${head} ${tree} ${forkPoint}`;
  if (earlier?.key === key) {
    return { ...earlier, commit };
  }
  const changed = yield* git.names([...NAMES_CHANGED, forkPoint, commit]);
  return {
    commit,
    key,
    forkPoint,
    changed: new Set(changed),
    folders: new Set(changed.flatMap(foldersOf)),
  } satisfies Picture;
});

const conflictsBetween = Effect.fnUntraced(function* (record: WorkspaceRecord, one: Picture, other: Picture) {
  const git = yield* guarded(record);
  const words = [
    "-c",
    "merge.directoryRenames=false",
    "merge-tree",
    "--write-tree",
    "-z",
    "--name-only",
    "--no-messages",
  ];
  const { code, stdout } = yield* git.run([
    ...words,
    "--allow-unrelated-histories",
    one.commit,
    other.commit,
  ]);
  if (code > 1) {
    return yield* refusal("Git could not compare the workspaces. That takes git 2.38 or later.");
  }

  // Git moves a file that is in a folder's way aside, under its commit's name.
  const files = [
    ...new Set(
      stdout
        .split("\0")
        .slice(1)
        .filter(Boolean)
        .map((file) => file.replace(/~[0-9a-f]{40,}$/, "")),
    ),
  ];
  // One that was cut later carries the base's own changes, and a conflict with those is not between these two.
  const ofBase = new Set(
    files.length === 0 ? [] : yield* git.names([...NAMES_CHANGED, one.forkPoint, other.forkPoint]),
  );
  return files.filter((file) => !ofBase.has(file) || (one.changed.has(file) && other.changed.has(file)));
});

export const makeSurvey = Effect.fnUntraced(function* (scripts: Scripts) {
  const registry = yield* Registry;
  const pictures = new Map<WorkspaceId, Picture>();
  const verdicts = new Map<string, ReadonlyMap<string, ReadonlyArray<string>>>();

  const inspect = Effect.fnUntraced(function* (record: WorkspaceRecord) {
    const isMissing = !(yield* exists(join(record.path, ".git")));
    if (isMissing) {
      return registry.note(record.id, { isMissing, behind: null, stopped: null });
    }
    const git = yield* guarded(record);
    const branch = yield* git.branch;
    if (branch !== undefined && branch !== record.branch) {
      yield* registry.change(record.id, { branch, cutAt: null });
    }
    const apart = yield* Effect.orElseSucceed(distance(git, "HEAD", record.base.ref), () => undefined);
    registry.note(record.id, { isMissing, behind: apart?.behind ?? null, stopped: yield* stoppedIn(git) });
    yield* scripts.review(record.id);
  });

  /** Only pairs that have changed the same path are merged, and only when one of them has changed. */
  const compare = Effect.fnUntraced(function* (project: string, records: ReadonlyArray<WorkspaceRecord>) {
    const known = verdicts.get(project);
    const current = new Map<string, ReadonlyArray<string>>();
    const clashes = new Map<WorkspaceId, Clash[]>(records.map(({ id }) => [id, []]));
    for (const [index, first] of records.entries()) {
      for (const second of records.slice(index + 1)) {
        const [one, other] = [pictures.get(first.id), pictures.get(second.id)];
        if (one && other && (reachesInto(one, other) || reachesInto(other, one))) {
          const key = `${one.key} ${other.key}`;
          const files = known?.get(key) ?? (yield* conflictsBetween(first, one, other));
          current.set(key, files);
          if (files.length > 0) {
            clashes.get(first.id)?.push({ id: second.id, name: second.name, files });
            clashes.get(second.id)?.push({ id: first.id, name: first.name, files });
          }
        }
      }
    }
    if (current.size === 0) {
      verdicts.delete(project);
    } else {
      verdicts.set(project, current);
    }
    return clashes;
  });

  /** Workspaces that are not suspect keep their last picture. It fails, in the end, if one could not be compared. */
  return Effect.fnUntraced(
    function* (project: string, isSuspect: (id: WorkspaceId) => boolean, compares: boolean) {
      const live = () =>
        registry.records().filter((record) => record.project === project && record.phase === "live");
      yield* Effect.forEach(
        live().filter(({ id }) => isSuspect(id)),
        (record) => Effect.ignore(inspect(record)),
        { discard: true },
      );
      if (!compares) {
        return;
      }

      const rivals = live().filter(
        ({ id, status }) => status !== "done" && status !== "canceled" && !registry.conditionOf(id).isMissing,
      );
      let problem: string | undefined;
      for (const record of rivals.filter(
        ({ id }) => rivals.length > 1 && (isSuspect(id) || !pictures.has(id)),
      )) {
        yield* Effect.match(takePicture(record, pictures.get(record.id)), {
          onSuccess: (picture) => void pictures.set(record.id, picture),
          onFailure: ({ message }) => {
            pictures.delete(record.id);
            problem = `Could not look at "${record.name}". ${message}`;
          },
        });
      }

      const clashes = yield* compare(project, rivals);
      const known = new Set(registry.records().map(({ id }) => id));
      for (const removed of [...pictures.keys()].filter((id) => !known.has(id))) {
        pictures.delete(removed);
      }
      for (const { id } of registry.records().filter((record) => record.project === project)) {
        registry.note(id, { clashes: clashes.get(id) ?? [] });
        if (!clashes.has(id) || rivals.length < 2) {
          pictures.delete(id);
        }
      }
      yield* problem === undefined ? Effect.void : refusal(problem);
    },
    (work, project) => registry.inTurn(`survey ${project}`, work),
  );
});

export type Survey = Effect.Success<ReturnType<typeof makeSurvey>>;
