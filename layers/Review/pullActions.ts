/** Opening, editing and merging a pull request, and reading its logs. */
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import type { PullText } from "../../services/Review.ts";
import { jsonFlag } from "../../src/domain/json/jsonFlag.ts";
import { limits } from "../../src/domain/limits.ts";
import type { DraftMaterial } from "../../src/domain/review/briefs.ts";
import {
  failingPart,
  GitHubCommits,
  GitHubMethods,
  homeOf,
  jobOf,
  toMethods,
} from "../../src/domain/review/github/pulls.ts";
import { pathsOf } from "../../src/domain/review/gitOutput.ts";
import { obstaclesTo, warningsAbout } from "../../src/domain/review/mergeRules.ts";
import { shortId } from "../../src/domain/review/present.ts";
import type { Check, Merged, MergeMethod, MergePlan, Pull } from "../../src/domain/review/pull.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { type Checkout, refusal } from "./Checkout.ts";
import { listCommits, readPatch } from "./diffs.ts";
import { secretsIn } from "./heldBack.ts";
import { compare, look } from "./look.ts";
import { readLines } from "./places.ts";
import { currentPull, gh, ownerOfRemote, requirePull } from "./pull.ts";
import { preparePush, runPush } from "./push.ts";
import { settingsOf } from "./settings.ts";
import { allRecords } from "./threadStore.ts";

const TITLE_CHARACTERS = 256;
const DRAFT_SUBJECTS = 30;
const TEMPLATE = /^(?:\.github\/|docs\/)?pull_request_template\.md$/i;

const RepositoryName = Schema.Struct({ nameWithOwner: Schema.String });

function api(pull: Pull, path: string): string[] {
  const { host, owner, name } = homeOf(pull);
  return ["api", `repos/${owner}/${name}/${path}`, "--hostname", host];
}

function checkText({ title, body }: PullText) {
  const line = title === undefined ? undefined : oneLine(title);
  if (line === "" || (line?.length ?? 0) > TITLE_CHARACTERS) {
    return Effect.fail(
      refusal(`A pull request needs a title of up to ${TITLE_CHARACTERS} characters. Write one.`),
    );
  }
  return (body?.length ?? 0) > limits.commentCharacters
    ? Effect.fail(refusal(`Its text may have ${limits.commentCharacters} characters. Shorten it.`))
    : Effect.succeed({ title: line, body });
}

/** In a clone of a fork, `gh` opens it upstream, where the branch needs its owner's name. */
const headName = Effect.fnUntraced(function* (checkout: Checkout, remote: string, branch: string) {
  const args = ["repo", "view", ...jsonFlag(RepositoryName)];
  const { nameWithOwner } = yield* gh(checkout, args, Schema.fromJsonString(RepositoryName));
  const hasOthers = (yield* checkout.text(["remote"])).includes("\n");
  const owner = hasOthers ? yield* ownerOfRemote(checkout, remote) : undefined;
  const isFork = owner !== undefined && !nameWithOwner.toLowerCase().startsWith(`${owner.toLowerCase()}/`);
  return isFork ? `${owner}:${branch}` : branch;
});

export const createPull = Effect.fnUntraced(function* (checkout: Checkout, text: PullText, isDraft: boolean) {
  const { title, body = "" } = yield* checkText(text);
  const { branch, base, head, start } = yield* look(checkout);
  const existing = yield* currentPull(checkout);
  if (existing?.state === "open") {
    return yield* refusal(`#${existing.number} is already open for this branch. Push to it, or edit it.`);
  }
  if (branch === null || base === null || branch === base.branch) {
    return yield* refusal("A pull request needs a branch of its own. Make one with `git switch -c`.");
  }
  if (head === null || head === start) {
    return yield* refusal(`The branch has no commit that ${base.branch} lacks. Commit first.`);
  }

  const push = yield* preparePush(checkout, {});
  yield* runPush(checkout, push);
  const args = [
    ...["pr", "create", `--title=${title}`, "--body-file", "-", `--base=${base.branch}`],
    `--head=${yield* headName(checkout, push.remote, push.branch)}`,
    ...(isDraft ? ["--draft"] : []),
  ];
  yield* gh(checkout, args, Schema.String, body);
  return yield* requirePull(checkout);
});

export const editPull = Effect.fnUntraced(function* (checkout: Checkout, text: PullText, isReady: boolean) {
  const changes = yield* checkText(text);
  const pull = yield* requirePull(checkout);
  if (changes.title !== undefined || changes.body !== undefined) {
    // `gh pr edit` also reads the repository's projects, which needs a scope that many sign-ins lack.
    const args = [...api(pull, `pulls/${pull.number}`), "--method", "PATCH", "--input", "-"];
    yield* gh(checkout, args, Schema.String, JSON.stringify(changes));
  }
  if (isReady && pull.isDraft) {
    yield* gh(checkout, ["pr", "ready", String(pull.number)], Schema.String);
  }
  return yield* requirePull(checkout);
});

/** Through the API, since `gh run view --log-failed` gives nothing until the run's other jobs have ended. */
export const readLog = Effect.fnUntraced(function* (checkout: Checkout, pull: Pull, check: Check) {
  const job = jobOf(check.url);
  if (job === undefined) {
    return yield* refusal(
      "That check did not run on GitHub Actions, so `gh` has no log of it. Open its page.",
    );
  }
  return failingPart(
    yield* gh(checkout, api(pull, `actions/jobs/${job}/logs`), Schema.String),
    limits.checkLogLines,
  );
});

export const planMerge = Effect.fnUntraced(function* (checkout: Checkout) {
  const pull = yield* requirePull(checkout);
  const [{ commits }, allowed] = yield* Effect.all(
    [
      gh(
        checkout,
        ["pr", "view", String(pull.number), ...jsonFlag(GitHubCommits)],
        Schema.fromJsonString(GitHubCommits),
      ),
      gh(checkout, ["repo", "view", ...jsonFlag(GitHubMethods)], Schema.fromJsonString(GitHubMethods)),
    ],
    { concurrency: 2 },
  );

  const { head, uncommitted, heldBack } = yield* look(checkout);
  const isIncluded =
    commits.some(({ oid }) => oid === head) ||
    (yield* checkout.ask(["merge-base", "--is-ancestor", "HEAD", pull.head])) !== undefined;
  const openThreads = (yield* allRecords(checkout)).filter(({ isResolved }) => !isResolved).length;
  return {
    pull,
    headSubject: commits.find(({ oid }) => oid === pull.head)?.messageHeadline ?? "",
    commits: commits.length,
    methods: toMethods(allowed),
    obstacles: obstaclesTo(pull),
    warnings: warningsAbout(pull, {
      isAhead: !isIncluded,
      uncommittedFiles: uncommitted.length - heldBack.length,
      openThreads,
    }),
  } satisfies MergePlan;
});

export const merge = Effect.fnUntraced(function* (checkout: Checkout, head: string, method: MergeMethod) {
  const pull = yield* requirePull(checkout);
  if (!pull.head.startsWith(head.toLowerCase())) {
    return yield* refusal(
      `Nothing was merged: the head of #${pull.number} is ${shortId(pull.head)}, not ${shortId(head)}. Review what is new, then merge again.`,
    );
  }
  const [obstacle] = obstaclesTo(pull);
  if (obstacle !== undefined) {
    return yield* refusal(`Nothing was merged. ${obstacle}`);
  }

  // GitHub checks the head too, which closes the gap between the look above and the merge.
  yield* gh(
    checkout,
    ["pr", "merge", String(pull.number), `--${method}`, "--match-head-commit", pull.head],
    Schema.String,
  );
  const after = yield* requirePull(checkout).pipe(
    Effect.mapError(({ message }) =>
      refusal(`GitHub took the merge, but could not be asked how it went. ${message}`),
    ),
  );
  const isMerged = after.state === "merged";
  return {
    pull: after,
    isMerged,
    workspace: isMerged ? (checkout.workspace?.name ?? null) : null,
    wantsArchive: (yield* settingsOf(checkout)).git.archiveAfterMerge,
  } satisfies Merged;
});

export const draftMaterial = Effect.fnUntraced(function* (
  checkout: Checkout,
  of: DraftMaterial["of"],
  except: ReadonlyArray<string>,
) {
  const { tree, start, committed } = yield* look(checkout);
  const source = of === "pr" ? "branch" : "uncommitted";
  const changed = yield* compare(checkout, of === "pr" ? start : committed, tree);
  const isSecret = yield* secretsIn(checkout);
  const secrets = changed.map(pathsOf).filter((paths) => paths.some(isSecret));
  const patch = yield* readPatch(checkout, { source }, "", [...secrets.flat(), ...except]);
  if (patch.text === "") {
    return yield* refusal("There are no changes to describe. Make some first.");
  }

  const names = yield* checkout.text(["ls-tree", "-z", "--name-only", tree, "--", ".", ".github/", "docs/"]);
  const path = names.split("\0").find((name) => TEMPLATE.test(name));
  const template = yield* readLines(checkout, path === undefined ? null : `${tree}:${path}`);
  const issue = checkout.workspace?.issue;
  return {
    of,
    subjects: (yield* listCommits(checkout)).slice(0, DRAFT_SUBJECTS).map(({ subject }) => subject),
    diff: patch.leftOut === null ? patch.text : `${patch.text}(The rest is left out. Read the files.)`,
    template: template?.lines.join("\n").slice(0, limits.commentCharacters),
    issue: issue ? oneLine(`${issue.key} (${issue.url})`, 400) : undefined,
  } satisfies DraftMaterial;
});
