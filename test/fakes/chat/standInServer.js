/** How a chat's stand-in calls a tool of an MCP server that it was given, such as `ember mcp`. */
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

/** Starts the server for this one call. Gives `{ text, failed }`. */
export async function callServer({ command, args = [], env = {} }, name, input) {
  const server = spawn(command, args, {
    env: { ...process.env, ...env },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const clientInfo = { name: "stand-in", version: "1" };
  send({
    id: 1,
    method: "initialize",
    params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo },
  });

  for await (const line of createInterface({ input: server.stdout })) {
    const { id, result, error } = JSON.parse(line);
    if (id === 1) {
      send({ method: "notifications/initialized" });
      send({ id: 2, method: "tools/call", params: { name, arguments: input } });
    } else if (id === 2) {
      server.stdin.end();
      const text = error?.message ?? result.content.map((part) => part.text).join("\n");
      return { text, failed: Boolean(error ?? result.isError) };
    }
  }
  return { text: "The server has gone.", failed: true };
}
