/** Brings a map in line with its manifests, through the same checks as an agent's edits. */
import { join } from "node:path";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { MapFailed } from "../../services/MapWatcher.ts";
import { limits } from "../../src/domain/limits.ts";
import { editsBetween } from "../../src/domain/map/difference.ts";
import { applyEdits } from "../../src/domain/map/edits.ts";
import { isWithin } from "../../src/domain/map/paths.ts";
import type { Findings, FolderFindings } from "../../src/domain/map/scan/findings.ts";
import type { Source } from "../../src/domain/map/source.ts";
import { marksOf, pendingCommits } from "../../src/domain/map/statusOf.ts";
import { nextVersion, type StoredMap } from "../../src/domain/map/stored.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { reasonOf } from "../../src/domain/text/reasonOf.ts";
import { draft } from "./drafting.ts";
import type { OpenMap } from "./OpenMap.ts";
import { readFolder } from "./readFolder.ts";
import { isOutOfReach, rejection, worldOf } from "./world.ts";

const MOST_WARNINGS = 20;

function describe(
  { source }: FolderFindings,
  { file, reason }: FolderFindings["unreadable"][number],
): string {
  return oneLine(`Cannot read ${join(source.address, file)}: ${reason.replace(/\.$/, "")}.`);
}

/** A manifest in the middle of a merge, or a disk that is not mounted, must not read as parts that are gone. */
function doubtAbout(survey: FolderFindings, map: StoredMap): string | undefined {
  const { id, address } = survey.source;
  const broken = survey.unreadable.find(({ file }) => map.scan.manifests.includes(`${id}:${file}`));
  if (broken !== undefined) {
    return `${describe(survey, broken)} Mend it, then refresh.`;
  }
  const parts = map.parts.filter(({ folder }) => folder === id);
  const paths = parts.flatMap((part) => part.paths);
  const closed = survey.closed.find(({ folder }) => paths.some((path) => isWithin(path, folder)));
  if (closed !== undefined) {
    return `Cannot read the folder ${oneLine(join(address, closed.folder))} (${closed.reason}). Check its permissions, then refresh.`;
  }
  return parts.length > 1 && (survey.isEmpty || isOutOfReach(address))
    ? `${address} is empty. Bring its files back, or remove that source.`
    : undefined;
}

/** Once an agent has edited a map, a scan only adds the sources that are new. */
function scanned(
  open: OpenMap,
  map: StoredMap,
  sources: ReadonlyArray<Source>,
  { model, ids, folders: surveys }: Findings,
  at: number,
) {
  const doubt = surveys.map((survey) => doubtAbout(survey, map)).find((found) => found !== undefined);
  if (doubt !== undefined) {
    return new MapFailed({ message: doubt });
  }

  if (model.parts.length > limits.mapParts) {
    const message = `The scan found ${model.parts.length} parts, and a map's limit is ${limits.mapParts}. Map folders inside the project.`;
    return new MapFailed({ message });
  }

  const edits = editsBetween(map, model).filter(({ action }) => action === "add" || !map.completed);
  const whyRemoved = "The manifests and the folders no longer have them.";
  // A scan enters no linked folder, but a manifest that is a link to elsewhere still counts.
  const world = { ...worldOf(map), leadsOut: () => false };
  const after = applyEdits(map, { summary: "", edits, whyRemoved }, world);
  if (Result.isFailure(after)) {
    return rejection("The scan's edits were rejected.", after.failure);
  }

  const scan = {
    ids,
    sources: [...new Set([...map.scan.sources, ...sources.map(({ id }) => id)])],
    manifests: surveys.flatMap(({ source, read }) => read.map((file) => `${source.id}:${file}`)),
    warnings: surveys
      .flatMap((survey) => survey.unreadable.map((file) => `${describe(survey, file)} It was left out.`))
      .slice(0, MOST_WARNINGS),
  };
  const folders = surveys.map(({ source }) => source);
  const marks = map.completed ? map.marks : { ...map.marks, ...marksOf(folders, open.readings) };
  const commits = map.completed ? [] : pendingCommits(map, open.readings);
  return { ...nextVersion(map, after.success, { at, by: "scan", summary: "", commits }), scan, marks };
}

export const scan = Effect.fnUntraced(function* (open: OpenMap) {
  const map = yield* open.stored;
  const sources = map.sources.filter(({ id }) => !map.completed || !map.scan.sources.includes(id));
  const folders = yield* Effect.forEach(
    sources.filter(({ kind }) => kind === "folder"),
    (source) =>
      Effect.tryPromise({
        try: (signal) => readFolder(source, signal),
        catch: (error) => new MapFailed({ message: oneLine(reasonOf(error)) }),
      }),
  );
  const { parts, connections, flows } = map;
  const earlier = { model: { parts, connections, flows }, ids: map.scan.ids };
  const findings = yield* draft({ folders, sources, earlier });

  const now = yield* Clock.currentTimeMillis;
  yield* open.update((latest) =>
    latest.version === map.version
      ? scanned(open, latest, sources, findings, now)
      : new MapFailed({ message: "The map's file was replaced during the scan. Refresh again." }),
  );
});
