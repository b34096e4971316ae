import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { GitHub } from "../../services/GitHub.ts";
import type { Caller } from "../../src/domain/commands/caller.ts";
import { personsEnvironment } from "../../src/domain/commands/caller.ts";
import { limits } from "../../src/domain/limits.ts";
import { fetchRef } from "./base.ts";
import { refusal } from "./disk.ts";
import type { GitIn } from "./repository.ts";

const PullRequest = Schema.Struct({
  number: Schema.Int,
  title: Schema.String,
  body: Schema.String,
  url: Schema.String,
  state: Schema.Literals(["OPEN", "MERGED", "CLOSED"]),
  baseRefName: Schema.String,
  headRefName: Schema.String,
  isCrossRepository: Schema.Boolean,
  /** Both are null once a fork has been deleted. */
  headRepository: Schema.NullOr(Schema.Struct({ name: Schema.String })),
  headRepositoryOwner: Schema.NullOr(Schema.Struct({ login: Schema.String })),
});
export type PullRequest = typeof PullRequest.Type;

export const PULL_REQUEST_FIELDS = Object.keys(PullRequest.fields);

export function viewPullRequest(folder: string, number: number, caller: Caller) {
  const args = ["pr", "view", String(number), "--json", PULL_REQUEST_FIELDS.join(",")];
  const options = {
    folder,
    environment: personsEnvironment(caller),
    timeoutMilliseconds: limits.fetchSeconds * 1000,
  };
  return GitHub.use((github) => github.query(args, Schema.fromJsonString(PullRequest), options));
}

const OWNER_AND_NAME = /(?<![^/:])[^/:]+\/[^/]+?(?=(?:\.git)?\/?$)/;

/** In a clone of a fork, the PR is on `upstream` and not on `origin`. */
export const remoteOf = Effect.fnUntraced(function* (git: GitIn, pull: PullRequest, usual: string | null) {
  const home = pull.url.replace(/\/pull\/\d+$/, "");
  const wanted = OWNER_AND_NAME.exec(home)?.[0].toLowerCase();
  const entries = ((yield* git.ask(["config", "--get-regexp", String.raw`^remote\..*\.url$`])) ?? "").split(
    "\n",
  );
  const remotes = entries.flatMap((entry) => {
    const [, name, url] = /^remote\.(.+?)\.url (.*)$/.exec(entry) ?? [];
    return name && url ? [{ name, url }] : [];
  });
  const matching = remotes.find(({ url }) => OWNER_AND_NAME.exec(url)?.[0].toLowerCase() === wanted);
  const remote = matching?.name ?? usual;
  if (remote === null) {
    return yield* refusal(
      "This repository has no remote to fetch the PR from. Add one with `git remote add`.",
    );
  }

  // The fork is reached in the same way as the remote, by SSH or HTTPS. A token in the address is not kept.
  const like = (matching?.url ?? home).replace(/(?<=^https?:\/\/)[^/]*@/, "");
  const forkName = `${pull.headRepositoryOwner?.login}/${pull.headRepository?.name}`;
  const forkUrl = pull.headRepository === null ? "" : like.replace(OWNER_AND_NAME, () => forkName);
  return { remote, fork: pull.isCrossRepository ? { url: forkUrl, branch: pull.headRefName } : null };
});

/** GitHub keeps this ref for a fork's PR too, and after the branch has been deleted. */
export const fetchHead = Effect.fnUntraced(function* (git: GitIn, remote: string, number: number) {
  const ref = `refs/ember/pulls/${number}`;
  const fetched = yield* fetchRef(git, remote, `refs/pull/${number}/head`, ref);
  const commit = fetched.kind === "fetched" ? yield* git.commitOf(ref) : undefined;
  yield* git.ask(["update-ref", "-d", ref]);
  const reason = fetched.kind === "failed" ? fetched.reason : "Check that it is this repository's.";
  return commit ?? (yield* refusal(`Could not fetch PR ${number} from ${remote}. ${reason}`));
});
