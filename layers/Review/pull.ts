/** Asks GitHub about a branch's pull request, and keeps its workspace in step. */
import { isDeepStrictEqual } from "node:util";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { GitHub, GitHubFailed } from "../../services/GitHub.ts";
import { Workspaces } from "../../services/Workspaces.ts";
import { jsonFlag } from "../../src/domain/json/jsonFlag.ts";
import { limits } from "../../src/domain/limits.ts";
import { GitHubPull, homeOf, ownerIn, toPull } from "../../src/domain/review/github/pulls.ts";
import { THREADS_QUERY, ThreadsPage, toRecord } from "../../src/domain/review/github/threads.ts";
import type { Pull } from "../../src/domain/review/pull.ts";
import type { ThreadRecord } from "../../src/domain/review/record.ts";
import { linkTo } from "../../src/domain/workspace/linkedPullRequest.ts";
import { type Checkout, refusal } from "./Checkout.ts";
import { look } from "./look.ts";
import type { Asked, Sight } from "./Memory.ts";

const NO_REMOTE = "This repository has no remote. Add one with `git remote add`, or `gh repo create`.";

export function gh<Answer>(
  { repository, environment }: Checkout,
  args: ReadonlyArray<string>,
  schema: Schema.Codec<Answer, string>,
  stdin?: string,
) {
  const timeoutMilliseconds = limits.githubSeconds * 1000;
  return GitHub.use((github) =>
    github.query(args, schema, { folder: repository.root, environment, timeoutMilliseconds, stdin }),
  );
}

/** Texts travel on standard input, as JSON, so that none is read as a flag or a file's name. */
function graphql<Answer>(
  checkout: Checkout,
  pull: Pull,
  schema: Schema.Codec<Answer, string>,
  request: object,
) {
  const args = ["api", "graphql", "--hostname", homeOf(pull).host, "--input", "-"];
  return gh(checkout, args, schema, JSON.stringify(request));
}

const readThreads = Effect.fnUntraced(function* (checkout: Checkout, pull: Pull) {
  const { owner, name } = homeOf(pull);
  const records: ThreadRecord[] = [];
  let after: string | null = null;
  do {
    const request = { query: THREADS_QUERY, variables: { owner, name, number: pull.number, after } };
    const page: ThreadsPage = yield* graphql(checkout, pull, Schema.fromJsonString(ThreadsPage), request);
    const { nodes, pageInfo } = page.data.repository.pullRequest.reviewThreads;
    records.push(...nodes.map((thread) => toRecord(thread, pull.head)));
    after = pageInfo.hasNextPage && nodes.length > 0 ? pageInfo.endCursor : null;
  } while (after !== null && records.length < limits.reviewThreads);
  return records;
});

export const ownerOfRemote = Effect.fnUntraced(function* (checkout: Checkout, remote: string) {
  return ownerIn((yield* checkout.ask(["config", "--get", `remote.${remote}.url`])) ?? "");
});

/** Forks have branches of the same name, and so may an earlier piece of work that has ended. */
const findPull = Effect.fnUntraced(function* (checkout: Checkout, { branch, head, remote }: Sight) {
  const { workspace, memory } = checkout;
  const known = workspace?.pullRequest ?? (memory.asked?.branch === branch ? memory.asked.pull : null);
  if (workspace?.pullRequest && (known?.state === "open" || workspace.fork !== null)) {
    const args = ["pr", "view", String(workspace.pullRequest.number), ...jsonFlag(GitHubPull)];
    return toPull(yield* gh(checkout, args, Schema.fromJsonString(GitHubPull)));
  }
  if (remote === null) {
    return yield* new GitHubFailed({ message: NO_REMOTE, kind: "no-remote" });
  }
  if (branch === null) {
    return null;
  }

  const args = ["pr", "list", `--head=${branch}`, "--state", "all", "--limit", "20", ...jsonFlag(GitHubPull)];
  const listed = yield* gh(checkout, args, Schema.fromJsonString(Schema.Array(GitHubPull)));
  const owner = listed.some((pull) => pull.isCrossRepository)
    ? yield* ownerOfRemote(checkout, remote)
    : undefined;
  const ours = listed
    .filter(
      (pull) =>
        !pull.isCrossRepository || pull.headRepositoryOwner?.login.toLowerCase() === owner?.toLowerCase(),
    )
    .map(toPull);
  const ended = ours.find((pull) => pull.number === known?.number || pull.head === head);
  return ours.find(({ state }) => state === "open") ?? ended ?? null;
});

/** Only a change moves the card, so a person may move it back. */
const updateWorkspace = Effect.fnUntraced(
  function* (checkout: Checkout, pull: Pull) {
    const workspaces = yield* Workspaces;
    const workspace = (yield* workspaces.list).find(({ id }) => id === checkout.workspace?.id);
    const linked = workspace?.pullRequest;
    const link = linkTo(pull);
    if (workspace === undefined || isDeepStrictEqual(linked, link)) {
      return;
    }

    const isNews = linked?.number !== pull.number || linked.state !== pull.state;
    if (isNews && pull.state === "merged") {
      yield* workspaces.move(workspace.id, "done");
    } else if (isNews && pull.state === "open" && workspace.status === "in-progress") {
      yield* workspaces.move(workspace.id, "in-review");
    }
    yield* workspaces.notePullRequest(workspace.id, link);
  },
  Effect.catch(({ message }) => Effect.logWarning(`A pull request's workspace was not moved. ${message}`)),
);

const askNow = Effect.fnUntraced(function* (checkout: Checkout, withThreads: boolean) {
  const { memory } = checkout;
  const sight = yield* look(checkout);
  const { branch } = sight;
  let { pull = null, threads = [] } = memory.asked?.branch === branch ? memory.asked : {};

  const problem = yield* Effect.gen(function* () {
    const found = yield* findPull(checkout, sight);
    threads = found?.number === pull?.number ? threads : [];
    pull = found;
    if (found !== null) {
      yield* updateWorkspace(checkout, found);
      threads = withThreads ? yield* readThreads(checkout, found) : threads;
    }
    return null;
  }).pipe(
    Effect.catchTag("GitHubFailed", ({ kind = "failed", message }) => Effect.succeed({ kind, message })),
  );

  const isSamePull = memory.asked?.pull?.number === pull?.number;
  const hasThreads = withThreads || (isSamePull && (memory.asked?.hasThreads ?? false));
  const asked: Asked = {
    branch,
    pull,
    threads,
    hasThreads,
    problem,
    checkedAt: yield* Clock.currentTimeMillis,
  };
  memory.asked = asked;
  return asked;
});

/** What was last seen stays when GitHub cannot be asked, and `problem` says why. */
export function askGitHub(checkout: Checkout, { withThreads = true } = {}) {
  return checkout.memory.asking.withPermit(askNow(checkout, withThreads));
}

export const currentPull = Effect.fnUntraced(function* (checkout: Checkout) {
  const { pull, problem } = yield* askGitHub(checkout, { withThreads: false });
  return problem === null ? pull : yield* new GitHubFailed(problem);
});

export const requirePull = Effect.fnUntraced(function* (checkout: Checkout) {
  const pull = yield* currentPull(checkout);
  return pull ?? (yield* refusal("This branch has no pull request. Open one with `ember review pr create`."));
});

export const mutate = Effect.fnUntraced(function* (checkout: Checkout, query: string, variables: object) {
  const pull = checkout.memory.asked?.pull ?? (yield* requirePull(checkout));
  yield* graphql(checkout, pull, Schema.String, { query, variables });
  yield* askGitHub(checkout);
});
