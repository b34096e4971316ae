import type { HostClient } from "../../client/hostClient.ts";
import { ClientError, callHost } from "../../client/hostSocket.ts";
import type { RunRequest } from "../../domain/host/localProtocol.ts";
import { describeBytes, limits } from "../../domain/limits.ts";
import { explainBadInput, inputOf } from "../../domain/mcp/calls.ts";
import { SERVER_VARIABLES, type Tool } from "../../domain/mcp/tool.ts";

const MEANWHILE = "Answer in the terminal instead.";
const NO_HOST = `Ember's host is not running, so there is no panel to draw on. ${MEANWHILE}`;

function whyNoSession({ installation: { environment } }: HostClient): string {
  const variables = SERVER_VARIABLES.join(", ");
  const isHalfSet = environment.EMBER_SESSION || environment.EMBER_BRIDGE_URL;
  return isHalfSet
    ? `This server cannot find its Ember session, so it has no panel to draw on. Its MCP entry must hand on ${variables} unchanged. ${MEANWHILE}`
    : `This agent is not running in an Ember session, so there is no panel to draw on. The user can start it from a terminal in Ember; if they did, its MCP entry must hand on ${variables}. ${MEANWHILE}`;
}

/** Gives the result for a model to read, or throws why there is none. It never starts a host. */
export async function callTool(
  client: HostClient,
  tool: Tool,
  given: Readonly<Record<string, unknown>>,
): Promise<string> {
  const { token, cwd, installation } = client;
  if (!token) {
    throw new ClientError("failed", whyNoSession(client));
  }

  const request: RunRequest = {
    kind: "run",
    via: "mcp",
    command: tool.command,
    input: inputOf(tool, given),
    cwd,
    token,
    ...(tool.usesEnvironment ? { environment: installation.environment } : {}),
  };
  if (Buffer.byteLength(JSON.stringify(request)) >= limits.requestBytes) {
    const limit = describeBytes(limits.requestBytes);
    throw new ClientError("usage", `This call is over the limit of ${limit}. Send much less.`);
  }

  const response = await callHost(installation.paths, request);
  if (response === "absent" || (!response.ok && response.stopping)) {
    throw new ClientError("failed", NO_HOST);
  }
  if (!response.ok) {
    throw new ClientError(response.kind, explainBadInput(tool, response.message));
  }
  return response.text || JSON.stringify(response.value);
}
