/** Linear on 127.0.0.1. It runs real GraphQL, against the schema that the SDK's types were generated from. */
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { LinearDocument as Api } from "@linear/sdk";
import { GraphQLError, graphql } from "graphql";
import { linearSchema } from "./linearSchema.ts";

export const LINEAR_KEY = "lin_api_0123456789loopback";

type State = Pick<Api.WorkflowState, "id" | "name" | "type" | "position">;
type Team = Pick<Api.Team, "id" | "key" | "name"> & { states: { nodes: State[] } };

type Issue = Pick<
  Api.Issue,
  "id" | "identifier" | "title" | "url" | "priority" | "description" | "branchName" | "updatedAt"
> & {
  state: State;
  team: Team;
  project: Pick<Api.Project, "id" | "name"> | null;
  assignee: Pick<Api.User, "name"> | null;
  labels: { nodes: Array<Pick<Api.IssueLabel, "name">> };
  comments: {
    nodes: Array<Pick<Api.Comment, "body" | "createdAt"> & { user: Pick<Api.User, "name"> | null }>;
  };
};

export interface NewIssue
  extends Partial<Pick<Issue, "title" | "description" | "priority" | "url" | "updatedAt">> {
  team?: string;
  state?: string;
  project?: string;
  assignee?: string;
  labels?: string[];
  comments?: string[];
}

const STATES = [
  ["Shipped", "completed"],
  ["Triage", "triage"],
  ["Backlog", "backlog"],
  ["Todo", "unstarted"],
  ["In Progress", "started"],
  ["In Review", "started"],
  ["Done", "completed"],
  ["Won't fix", "canceled"],
  ["Duplicate", "duplicate"],
] as const;

const LARGEST_PAGE = 250;

function makeTeam(key: string, name: string): Team {
  const nodes = STATES.map(([name, type], position) => ({
    id: `state-${key}-${position}`,
    name,
    type,
    position,
  }));
  return { id: `team-${key}`, key, name, states: { nodes } };
}

function connection<Node extends { id: string }>(
  all: Node[],
  { first, after }: Api.QueryTeamsArgs | Api.QueryIssuesArgs,
) {
  if ((first ?? 0) > LARGEST_PAGE) {
    throw new GraphQLError(`first must not be greater than ${LARGEST_PAGE}`);
  }
  const start = all.findIndex(({ id }) => id === after) + 1;
  const nodes = all.slice(start, start + (first ?? 50));
  const pageInfo: Pick<Api.PageInfo, "hasNextPage" | "endCursor"> = {
    hasNextPage: start + nodes.length < all.length,
    endCursor: nodes.at(-1)?.id ?? null,
  };
  return { nodes, pageInfo };
}

function found<Value>(value: Value | undefined, kind: string): Value {
  if (value === undefined) {
    const extensions = {
      type: "invalid input",
      userPresentableMessage: `Could not find referenced ${kind}.`,
    };
    throw new GraphQLError(`Entity not found: ${kind}`, { extensions });
  }
  return value;
}

export function replyWithError(response: ServerResponse, status: number, type: string, headers = {}): void {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(JSON.stringify({ errors: [{ message: type, extensions: { type } }] }));
}

/** Start a host with its `environment`, connect with `LINEAR_KEY`, and `close` it afterwards. */
export async function startLinear() {
  const teams = [makeTeam("ENG", "Engineering"), makeTeam("WEB", "Website")];
  const issues: Issue[] = [];
  const requests: Array<{ query: string; variables: Record<string, unknown> }> = [];

  function add({
    team: key = "ENG",
    state = "Todo",
    project,
    assignee,
    labels = [],
    comments = [],
    ...rest
  }: NewIssue) {
    const team = found(
      teams.find((each) => each.key === key),
      "Team",
    );
    const identifier = `${key}-${issues.filter((issue) => issue.team === team).length + 1}`;
    const title = rest.title ?? `Issue ${identifier}`;
    const slug = title.toLowerCase().replace(/\W+/g, "-").slice(0, 40).replace(/^-|-$/g, "");
    const updatedAt = new Date(Date.UTC(2029, 0, 1) - issues.length * 60_000);
    const issue: Issue = {
      id: `issue-${identifier}`,
      identifier,
      title,
      url: `https://linear.app/shop/issue/${identifier}/${slug}`,
      branchName: `${identifier.toLowerCase()}-${slug}`,
      priority: 0,
      description: null,
      updatedAt,
      team,
      state: found(
        team.states.nodes.find(({ name }) => name === state),
        "WorkflowState",
      ),
      project: project === undefined ? null : { id: `project-${project}`, name: project },
      assignee: assignee === undefined ? null : { name: assignee },
      labels: { nodes: labels.map((name) => ({ name })) },
      comments: {
        nodes: comments.map((body) => ({ body, createdAt: updatedAt, user: { name: "Support" } })),
      },
      ...rest,
    };
    issues.push(issue);
    return issue;
  }

  function change(
    issue: Issue,
    { stateId, ...input }: Api.IssueUpdateInput | Omit<Api.IssueCreateInput, "teamId">,
  ) {
    const state = stateId
      ? found(
          issue.team.states.nodes.find(({ id }) => id === stateId),
          "WorkflowState",
        )
      : issue.state;
    return { success: true, issue: Object.assign(issue, input, { state }) };
  }

  const issue = ({ id }: Api.QueryIssueArgs) =>
    found(
      issues.find((each) => [each.id, each.identifier].includes(id)),
      "Issue",
    );
  const team = ({ id }: Api.QueryTeamArgs) =>
    found(
      teams.find((each) => each.id === id),
      "Team",
    );
  const rootValue = {
    viewer: { name: "Test User", organization: { name: "Shop" } },
    issue,
    team,
    teams: (page: Api.QueryTeamsArgs) => connection(teams, page),
    issues(page: Api.QueryIssuesArgs) {
      const types = page.filter?.state?.type?.in;
      return connection(
        issues.filter(({ state }) => types?.includes(state.type) ?? true),
        page,
      );
    },
    issueCreate: ({ input: { teamId, ...input } }: Api.MutationIssueCreateArgs) =>
      change(add({ team: team({ id: teamId }).key, title: input.title ?? "", state: "Backlog" }), input),
    issueUpdate: ({ id, input }: Api.MutationIssueUpdateArgs) => change(issue({ id }), input),
  };

  const server = createServer(async (request, response) => {
    const body = (await json(request)) as (typeof requests)[number];
    requests.push(body);
    if (linear.interfere !== undefined) {
      return linear.interfere(response);
    }
    if (request.headers.authorization !== linear.key) {
      return replyWithError(response, 400, "authentication error");
    }
    const result = await graphql({
      schema: linearSchema(),
      source: body.query,
      variableValues: body.variables,
      rootValue,
    });
    response.writeHead("data" in result ? 200 : 400, { "content-type": "application/json" });
    response.end(JSON.stringify(result));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const linear = {
    environment: { EMBER_LINEAR_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/graphql` },
    key: LINEAR_KEY,
    /** While set, it answers each request in Linear's place, or leaves it hanging. */
    interfere: undefined as ((response: ServerResponse) => unknown) | undefined,
    issues,
    requests,
    add,
    writes: () => requests.filter(({ query }) => query.startsWith("mutation")),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return linear;
}
