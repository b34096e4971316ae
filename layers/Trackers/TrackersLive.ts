import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Git } from "../../services/Git.ts";
import { GitHub, type GitHubFailed } from "../../services/GitHub.ts";
import { Linear } from "../../services/Linear.ts";
import { type IssuePlace, TrackerFailed, Trackers } from "../../services/Trackers.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import {
  issueQuery,
  meansNoIssues,
  openIssuesQuery,
  readIssue,
  readUntaken,
} from "../../src/domain/tracker/github.ts";
import type { Issue } from "../../src/domain/tracker/issue.ts";
import { readReference } from "../../src/domain/tracker/reference.ts";

const VIEW_MILLISECONDS = 30_000;
/** `gh` fetches a hundred issues a request, one request after another. */
const LIST_MILLISECONDS = 180_000;

function failure({ message }: { readonly message: string }): TrackerFailed {
  return new TrackerFailed({ message });
}

export const TrackersLive: Layer.Layer<Trackers, never, Git | GitHub | Linear> = Layer.effect(
  Trackers,
  Effect.gen(function* () {
    const git = yield* Git;
    const github = yield* GitHub;
    const linear = yield* Linear;

    const issue = Effect.fnUntraced(function* (given: string, { folder, environment }: IssuePlace) {
      const reference = readReference(given);
      if (reference === undefined) {
        const message = `"${oneLine(given, 60)}" names no issue. Give a Linear key such as ENG-12, a GitHub number, or either's address.`;
        return yield* failure({ message });
      }
      if (reference.tracker === "linear") {
        const { tracker, key, title, url, text, branch } = yield* linear.issue(reference.key);
        return { tracker, key, title, url, text, branch } satisfies Issue;
      }

      const options = { folder, environment, timeoutMilliseconds: VIEW_MILLISECONDS };
      const args = issueQuery.args(reference.number, reference.repository);
      return readIssue(yield* github.query(args, issueQuery.answer, options));
    }, Effect.mapError(failure));

    /** `gh` runs in the project, since only it knows the user's hosts, forks and default repository. */
    const untaken = Effect.fnUntraced(function* ({ folder, environment }: IssuePlace) {
      const origin = yield* git.origin({ root: folder, main: folder });
      if (origin === undefined) {
        return undefined;
      }
      const options = { folder, environment, timeoutMilliseconds: LIST_MILLISECONDS };
      const isNoConcern = ({ kind, message }: GitHubFailed) =>
        kind === "no-remote" ||
        meansNoIssues(message) ||
        (!/github/i.test(origin) && (kind === "missing" || kind === "signed-out"));

      return yield* github.query(openIssuesQuery.args, openIssuesQuery.answer, options).pipe(
        Effect.map((open) => readUntaken(open, folder)),
        Effect.catchIf(isNoConcern, () => Effect.undefined),
      );
    }, Effect.mapError(failure));

    return Trackers.of({ issue, untaken });
  }),
);
