/** `ember mcp`. Standard output belongs to the protocol, so nothing else may print there. */

import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
} from "@modelcontextprotocol/sdk/types.js";
import type { HostClient } from "../../client/hostClient.ts";
import { limits } from "../../domain/limits.ts";
import { inToolWords } from "../../domain/mcp/calls.ts";
import { offerFor, type Role, toolsFor } from "../../domain/mcp/offer.ts";
import { SERVER_NAME, type Tool } from "../../domain/mcp/tool.ts";
import { oneLine } from "../../domain/text/oneLine.ts";
import { reasonOf } from "../../domain/text/reasonOf.ts";
import { askSituation, callTool } from "./callTool.ts";
import { wholeLines } from "./wholeLines.ts";

/** The tools as JSON, put here by the build. */
declare const MCP_TOOLS: string;

/** How long calls that are under way may still answer, once the client has closed its end. */
const PARTING_MILLISECONDS = 2000;

/** Some clients give up on a call that has shown no progress for a minute. */
const PROGRESS_MILLISECONDS = 15_000;

export interface ServerOptions {
  readonly guideInTools: boolean;
  readonly isOrchestrator: boolean;
}

/** The SDK answers a method that it does not know, `server/discover` among them, with error -32601. */
function createServer(client: HostClient, guideInTools: boolean, role: Role, hasLinear: boolean): Server {
  const tools = JSON.parse(MCP_TOOLS) as ReadonlyArray<Tool>;
  const usable = tools.filter(({ needsLinear }) => hasLinear || !needsLinear);
  const offer = offerFor(usable, { isInSession: Boolean(client.token), role, guideInTools });
  const offered = toolsFor(usable, role);
  const server = new Server(
    { name: SERVER_NAME, title: "Ember", version: client.installation.build.version },
    { capabilities: { tools: {} }, instructions: offer.instructions },
  );

  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: offer.tools }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    // A tool that was not offered still goes to the host, whose refusal says why.
    const tool = tools.find(({ name }) => name === params.name);
    if (tool === undefined) {
      const known = offered.map(({ name }) => name).join(", ");
      const message = `Ember has no tool "${oneLine(params.name, 60)}". It has ${known}.`;
      throw new McpError(ErrorCode.InvalidParams, message);
    }

    const progressToken = params._meta?.progressToken;
    let progress = 0;
    const heartbeat = setInterval(() => {
      if (progressToken !== undefined) {
        const notice = { progressToken, progress: ++progress };
        sendNotification({ method: "notifications/progress", params: notice }).catch(() => undefined);
      }
    }, PROGRESS_MILLISECONDS);

    try {
      return {
        content: [{ type: "text", text: await callTool(client, tool, params.arguments ?? {}, signal) }],
      };
    } catch (error) {
      const text = inToolWords(offered, reasonOf(error));
      return { content: [{ type: "text", text }], isError: true };
    } finally {
      clearInterval(heartbeat);
    }
  });
  return server;
}

/** Returns once it listens. The process then lives until its standard input ends. */
export async function serveTools(
  client: HostClient,
  { guideInTools, isOrchestrator }: ServerOptions,
): Promise<void> {
  if (process.stdin.isTTY) {
    console.error("This is an MCP server, for an agent to start. Ctrl+D ends it.");
  }

  const situation = isOrchestrator ? undefined : await askSituation(client);
  const ownRole = situation?.isSubAgent ? "subAgent" : "agent";
  const server = createServer(
    client,
    guideInTools,
    isOrchestrator ? "orchestrator" : ownRole,
    situation?.hasLinear ?? false,
  );
  server.onerror = (error) => console.error(`ember: ${oneLine(error.message, 200)}`);
  process.stdin.once("end", () => setTimeout(() => process.exit(), PARTING_MILLISECONDS).unref());

  const lines = process.stdin.pipe(wholeLines());
  lines.once("error", ({ message }) => {
    console.error(`ember: ${message}`);
    process.exit(1);
  });
  const options = { maxBufferSize: limits.mcpMessageBytes };
  await server.connect(new StdioServerTransport(lines, process.stdout, options));
}
