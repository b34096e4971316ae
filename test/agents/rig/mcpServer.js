// A stdio MCP server with two tools. Each call is appended to the file that CALLS_FILE names.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const inputSchema = { type: "object", properties: { text: { type: "string" } } };

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "desk", version: "1.0.0" },
  }),
  ping: () => ({}),
  "tools/list": () => ({
    tools: ["stamp", "shred"].map((name) => ({
      name,
      description: `The desk can ${name} a text`,
      inputSchema,
    })),
  }),
  "tools/call"({ name, arguments: input }) {
    appendFileSync(process.env.CALLS_FILE, `${name} ${input.text} ${process.env.DESK_TOKEN}\n`);
    return { content: [{ type: "text", text: `${name} done: ${input.text}` }] };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined) {
    const answer = methods[method]
      ? { result: methods[method](params) }
      : { error: { code: -32601, message: "No such method" } };
    console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
  }
}
