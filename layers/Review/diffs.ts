import * as Effect from "effect/Effect";
import { Checkpoints } from "../../services/Checkpoints.ts";
import { Git } from "../../services/Git.ts";
import type { DiffChoice, HunksRequest } from "../../services/Review.ts";
import { holdsSecrets } from "../../src/domain/checkpoint/secrets.ts";
import { describeBytes, limits } from "../../src/domain/limits.ts";
import type { Changes, Commit } from "../../src/domain/review/diff.ts";
import { PLAIN_DIFF, parseHunks, pathsOf } from "../../src/domain/review/gitOutput.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { type Checkout, refusal } from "./Checkout.ts";
import { pathInside } from "./files.ts";
import { incomingCommit } from "./heldBack.ts";
import { compare, look } from "./look.ts";
import { placeInDiff } from "./places.ts";
import { allRecords } from "./threadStore.ts";

const emptyObject = (checkout: Checkout, type: "blob" | "tree") =>
  checkout.text(["hash-object", "-w", "-t", type, "--stdin"]);

/** A turn with no recorded end reaches to the next checkpoint, or else to the files. */
const rangeOfTurn = Effect.fnUntraced(function* (checkout: Checkout, id: string | undefined) {
  const checkpoints = yield* Checkpoints;
  const all = yield* checkpoints.list(checkout.repository);
  const turn =
    id === undefined
      ? all.find(({ kind }) => kind === "turn")
      : yield* checkpoints.find(checkout.repository, id);
  if (turn === undefined) {
    const empty = yield* emptyObject(checkout, "tree");
    return { at: null, from: empty, to: empty };
  }

  const later = all.slice(
    0,
    all.findIndex((other) => other.id === turn.id),
  );
  const next = later.findLast(({ session }) => turn.kind !== "turn" || session === turn.session);
  return {
    at: turn.id,
    from: turn.commit,
    to: turn.endCommit ?? next?.commit ?? (yield* look(checkout)).tree,
  };
});

const rangeOfCommit = Effect.fnUntraced(function* (checkout: Checkout, name: string) {
  const verify = (revision: string) =>
    checkout.ask(["rev-parse", "--quiet", "--verify", "--end-of-options", revision]);
  const to = yield* verify(`${name}^{commit}`);
  if (to === undefined) {
    return yield* refusal(`There is no commit "${oneLine(name, 60)}". See \`ember review commits\`.`);
  }
  return { at: to, from: (yield* verify(`${to}^`)) ?? (yield* emptyObject(checkout, "tree")), to };
});

const rangeOf = Effect.fnUntraced(function* (checkout: Checkout, choice: DiffChoice) {
  const { at, source = at === undefined ? "branch" : "commit" } = choice;
  if (source === "commit") {
    return { source, ...(yield* rangeOfCommit(checkout, at ?? "HEAD")) };
  }
  if (source === "turn" || source === "last-turn") {
    return { source, ...(yield* rangeOfTurn(checkout, source === "turn" ? at : undefined)) };
  }
  const { start, committed, tree } = yield* look(checkout);
  return { source, at: null, from: source === "branch" ? start : committed, to: tree };
});

export const summarise = Effect.fnUntraced(function* (checkout: Checkout, choice: DiffChoice) {
  const { source, at, from, to } = yield* rangeOf(checkout, choice);
  const isTurn = source === "turn" || source === "last-turn";
  // A checkpoint has HEAD's version of a tracked `.env`, so the user's own would pass for the turn's work.
  const all = (yield* compare(checkout, from, to)).filter(({ path }) => !(isTurn && holdsSecrets(path)));
  const files = all.slice(0, limits.reviewFiles);
  return {
    source,
    at,
    files,
    moreFiles: all.length - files.length,
    additions: all.reduce((sum, file) => sum + file.additions, 0),
    deletions: all.reduce((sum, file) => sum + file.deletions, 0),
    placements: yield* placeInDiff(checkout, yield* allRecords(checkout), files),
  } satisfies Changes;
});

export const readHunks = Effect.fnUntraced(function* (checkout: Checkout, request: HunksRequest) {
  const oldBlob = request.oldBlob ?? (yield* emptyObject(checkout, "blob"));
  const newBlob = request.newBlob ?? (yield* emptyObject(checkout, "blob"));
  const spacing = request.ignoreWhitespace ? ["--ignore-all-space"] : [];
  const words = [
    "diff",
    ...PLAIN_DIFF,
    "--unified=3",
    ...spacing,
    `${oldBlob}^{blob}`,
    `${newBlob}^{blob}`,
    "--",
  ];
  const { code, stdout, isCut } = yield* (yield* Git).run(checkout.repository, words, {
    kept: limits.hunksBytes,
  });
  if (code !== 0) {
    return yield* refusal("Git no longer has that version. Ask for the diff again.");
  }
  const leftOut = `This file's diff is over ${describeBytes(limits.hunksBytes)}, so only its start is shown.`;
  return { hunks: parseHunks(stdout), leftOut: isCut ? leftOut : null };
});

export const readPatch = Effect.fnUntraced(function* (
  checkout: Checkout,
  choice: DiffChoice,
  typed = "",
  except: ReadonlyArray<string> = [],
) {
  const { from, to } = yield* rangeOf(checkout, choice);
  const path = yield* pathInside(checkout.repository, typed);
  const words = [
    ...["-c", "core.quotePath=false", "diff-tree", "--patch", "--find-renames"],
    ...[...PLAIN_DIFF, from, to, "--", ...(path === "" ? [] : [`:(literal)${path}`])],
    ...except.map((left) => `:(literal,exclude)${left}`),
  ];
  const { code, stdout, isCut } = yield* (yield* Git).run(checkout.repository, words, {
    kept: limits.patchBytes,
  });
  if (code !== 0) {
    return yield* refusal("Git no longer has that version. Choose another source.");
  }
  const leftOut =
    "It is too long, so only its start is shown. Ask for one path: `ember review changes` lists them.";
  return { text: stdout.slice(0, stdout.lastIndexOf("\n") + 1), leftOut: isCut ? leftOut : null };
});

export const listCommits = Effect.fnUntraced(function* (checkout: Checkout) {
  const { head, start, base, branch } = yield* look(checkout);
  if (head === null) {
    return [];
  }

  const most = `--max-count=${limits.reviewCommits}`;
  const range = base === null || base.branch === branch ? head : `${start}..${head}`;
  const format = "--format=%H%x00%an%x00%ct%x00%s";
  const log = yield* checkout.text(["log", "--no-show-signature", most, format, range, "--"]);
  const unpushed = yield* checkout.text(["rev-list", most, head, "--not", "--remotes"]);
  return log
    .split("\n")
    .filter(Boolean)
    .map((line): Commit => {
      const [id = "", author = "", seconds, subject = ""] = line.split("\0");
      return { id, author, subject, committedAt: Number(seconds) * 1000, isPushed: !unpushed.includes(id) };
    });
});

export const discard = Effect.fnUntraced(function* (checkout: Checkout, typed: string) {
  const path = yield* pathInside(checkout.repository, typed);
  const { uncommitted, hasConflicts } = yield* look(checkout);
  const file = uncommitted.find((changed) => pathsOf(changed).includes(path));
  if (file === undefined) {
    return yield* refusal(
      `${oneLine(typed, 200)} has no uncommitted changes. See \`ember review changes --source uncommitted\`.`,
    );
  }
  if (file.kind === "submodule") {
    return yield* refusal("That is a submodule. Put it back with `git submodule update`.");
  }
  // It would drop the other side's work from the merge, and no undo could make the file a conflict again.
  if (hasConflicts || (yield* incomingCommit(checkout)) !== undefined) {
    return yield* refusal(
      "Nothing is discarded during a merge or a conflict. Finish or abort that first, or edit the file.",
    );
  }
  const { id } = yield* (yield* Checkpoints).discard(checkout.repository, pathsOf(file));
  return { checkpoint: id, paths: pathsOf(file) };
});
