import { GUIDE_IN_TOOLS, SERVER_NAME, SERVER_VARIABLES } from "../../domain/mcp/tool.ts";

/** It is not known to hand on its environment or a server's instructions, so the entry counts on neither. */
const entry = {
  command: "ember",
  args: ["mcp", GUIDE_IN_TOOLS],
  env: Object.fromEntries(SERVER_VARIABLES.map((name) => [name, `\${env:${name}}`])),
};

/** On one line, with spaces at which it can wrap. */
export const mcpSnippet = JSON.stringify({ mcpServers: { [SERVER_NAME]: entry } }, null, 1).replace(
  /\n */g,
  " ",
);
