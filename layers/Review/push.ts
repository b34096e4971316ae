import * as Effect from "effect/Effect";
import type { PreparedPush, PushRequest } from "../../services/Review.ts";
import { explainPushFailure } from "../../src/domain/review/gitFailures.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { type Checkout, refusal } from "./Checkout.ts";
import { unpushedSecrets } from "./heldBack.ts";
import { look } from "./look.ts";
import { runAsUser } from "./runAsUser.ts";
import { settingsOf } from "./settings.ts";

/** Always to the branch of the same name: one that was cut from `origin/main` may have that as its upstream. */
export const preparePush = Effect.fnUntraced(function* (
  checkout: Checkout,
  { force, withSecrets }: PushRequest,
) {
  const sight = yield* look(checkout);
  const fork = checkout.workspace?.fork ?? null;
  const remote = fork?.url ?? sight.remote;
  if (sight.branch === null || sight.head === null) {
    return yield* refusal("There is no branch with a commit to push. Switch to one, or commit first.");
  }
  if (!remote) {
    return yield* refusal("There is no remote to push to. Add one with `git remote add`.");
  }
  if (force && (fork !== null || sight.branch === sight.base?.branch)) {
    return yield* refusal(
      "Ember does not force a push to the base branch or to someone's fork. Use a terminal.",
    );
  }

  const secrets = withSecrets ? [] : yield* unpushedSecrets(checkout);
  if (secrets.length > 0) {
    return yield* refusal(
      `Nothing was pushed: a commit adds or changes ${oneLine(secrets.join(", "), 200)}, which may hold secrets. Rewrite that commit without it, or if it is meant, run \`ember review push --with-secrets\`.`,
    );
  }

  const branch = fork?.branch ?? sight.branch;
  const setsUpstream = fork === null && (yield* settingsOf(checkout)).git.setUpstreamOnPush;
  const words = [
    "push",
    ...(setsUpstream ? ["--set-upstream"] : []),
    // A lease alone is renewed by any fetch, and Ember fetches in the background.
    ...(force ? ["--force-with-lease", "--force-if-includes"] : []),
    ...["--", remote, `refs/heads/${sight.branch}:refs/heads/${branch}`],
  ];
  return { words, remote, branch } satisfies PreparedPush;
});

export function runPush(checkout: Checkout, { words }: PreparedPush) {
  return runAsUser(checkout, words, explainPushFailure);
}
