import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Home } from "../../services/Home.ts";
import type { Keychain } from "../../services/Keychain.ts";
import { type IssueChange, Linear, LinearFailed } from "../../services/Linear.ts";
import type { Store } from "../../services/Store.ts";
import { limits } from "../../src/domain/limits.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { isRecent } from "../../src/domain/time/isRecent.ts";
import { inOrderOfWork, priorities, UNSTARTED_TYPES } from "../../src/domain/tracker/linear.ts";
import { openAccount } from "./account.ts";
import { addressFrom } from "./address.ts";
import * as operations from "./operations.ts";
import { toLinearIssue, toListedIssue } from "./readIssues.ts";
import { type RequestFailed, rateLimited, send } from "./send.ts";

/** Anything else could not be a header, and the error that said so would quote it. */
const KEY_SHAPE = /^[\x21-\x7e]{8,512}$/;

const MISTYPED = "Linear does not accept that key. Check that all of it was copied, or make a new one.";

const TURNED_OFF =
  "Linear is turned off, because the host was started with an EMBER_LINEAR_URL that is not on 127.0.0.1. Unset it, and run `ember host restart`.";

interface Page<Node> {
  readonly nodes: ReadonlyArray<Node>;
  readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor: string | null };
}

const everyPage = Effect.fnUntraced(function* <Node>(
  fetchPage: (after: string | null) => Effect.Effect<Page<Node>, LinearFailed>,
) {
  const found: Node[] = [];
  let after: string | null = null;
  while (found.length < limits.backlogIssues) {
    const { nodes, pageInfo }: Page<Node> = yield* fetchPage(after);
    found.push(...nodes);
    if (!pageInfo.hasNextPage || nodes.length === 0 || pageInfo.endCursor === null) {
      return { found, isWhole: true };
    }
    after = pageInfo.endCursor;
  }
  return { found, isWhole: false };
});

function inputOf({ title, text, priority, state }: IssueChange) {
  return {
    ...(title === undefined ? {} : { title }),
    ...(text === undefined ? {} : { description: text }),
    ...(priority === undefined ? {} : { priority: priorities.indexOf(priority) }),
    ...(state === undefined ? {} : { stateId: state.id }),
  };
}

function written({ success, issue }: operations.Payload) {
  return success && issue !== null
    ? Effect.succeed(toLinearIssue(issue))
    : Effect.fail(new LinearFailed({ message: "Linear did not make the change. Try it in Linear itself." }));
}

export const LinearLive: Layer.Layer<Linear, never, Home | Keychain | Store> = Layer.effect(
  Linear,
  Effect.gen(function* () {
    const address = addressFrom((yield* Home).environment);
    const account = yield* openAccount(address);
    const knownAddress =
      address === undefined ? new LinearFailed({ message: TURNED_OFF }) : Effect.succeed(address);
    let limit: { readonly since: number; readonly until: number } | undefined;

    /** `subject` is the key of the issue that the request is about. */
    const request = Effect.fnUntraced(function* <Variables, Reply>(
      operation: operations.Operation<Variables, Reply>,
      variables: NoInfer<Variables>,
      subject?: string,
    ) {
      const access = { key: yield* account.key, address: yield* knownAddress };
      const now = yield* Clock.currentTimeMillis;
      const attempt =
        limit && isRecent(limit.since, now, limit.until - limit.since)
          ? rateLimited(limit.until, now)
          : send(access, operation, variables);
      const mayRepeat = ({ kind }: RequestFailed) =>
        kind === "passing" && operation.query.startsWith("query");

      return yield* Effect.mapError(Effect.retry(attempt, { times: 1, while: mayRepeat }), (failure) => {
        limit = failure.until === undefined ? limit : { since: now, until: failure.until };
        const isMissing = failure.kind === "notFound" && subject !== undefined;
        const message = isMissing
          ? `Linear has no issue ${subject} that this key can see. Check its spelling.`
          : failure.message;
        return new LinearFailed({ message });
      });
    });

    const connect = Effect.fnUntraced(function* (given: string) {
      const key = given.trim();
      if (!KEY_SHAPE.test(key)) {
        const message =
          "That is not a Linear key, which is one word that starts with lin_api_. Copy it again.";
        return yield* new LinearFailed({ message });
      }
      const { viewer } = yield* Effect.mapError(
        send({ address: yield* knownAddress, key }, operations.viewerQuery, {}),
        ({ kind, message }) => new LinearFailed({ message: kind === "badKey" ? MISTYPED : message }),
      );
      limit = undefined;
      return yield* account.keep(key, oneLine(viewer.name, 80), oneLine(viewer.organization.name, 80));
    });

    const filter = { state: { type: { in: [...UNSTARTED_TYPES] } } };

    return Linear.of({
      status: Effect.sync(account.status),
      changes: account.changes,
      connect,
      disconnect: account.forget,

      unstarted: everyPage((after) =>
        Effect.map(request(operations.issuesQuery, { after, filter }), ({ issues }) => issues),
      ).pipe(Effect.map(({ found, isWhole }) => ({ issues: found.map(toListedIssue), isWhole }))),

      teams: everyPage((after) =>
        Effect.map(request(operations.teamsQuery, { after }), ({ teams }) => teams),
      ).pipe(Effect.map(({ found }) => found)),

      states: ({ id }) =>
        Effect.map(request(operations.statesQuery, { id }), ({ team }) => inOrderOfWork(team.states.nodes)),

      issue: (key) =>
        Effect.map(request(operations.issueQuery, { id: key }, key), ({ issue }) => toLinearIssue(issue)),

      create: (team, issue) =>
        Effect.flatMap(
          request(operations.createMutation, { input: { ...inputOf(issue), teamId: team.id } }),
          ({ issueCreate }) => written(issueCreate),
        ),

      update: (key, change) =>
        Effect.flatMap(
          request(operations.updateMutation, { id: key, input: inputOf(change) }, key),
          ({ issueUpdate }) => written(issueUpdate),
        ),
    });
  }),
);
