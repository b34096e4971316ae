/** The built Ember with a chat's stand-in on its `PATH`, a scripted model behind that, and a repository. */
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { entryStatements } from "../../layers/Chat/tables.ts";
import { fileEdit } from "../../src/domain/chat/fileEdit.ts";
import { clis } from "../agents/rig/clis.ts";
import { startScriptedModel } from "../agents/rig/scriptedModel.ts";
import { writeFiles } from "./folderWith.ts";
import { makeRepository } from "./repository.ts";
import { type ScratchEmber, scratchEmber } from "./scratchEmber.ts";

const STAND_IN = join(import.meta.dirname, "..", "fakes", "chat", "claude.js");

/** Call `dispose` afterwards. */
export async function standInChat(files: Record<string, string> = {}) {
  const model = await startScriptedModel();
  const url = model.urlFor("claude");
  const ember = scratchEmber();
  const project = makeRepository(join(ember.userHome, "shop"), files);
  const settings = { permissionPrompts: true, trusted: true, signedIn: true };
  clis.claude.prepare({ home: ember.userHome, project, url, ...settings });
  writeFiles(ember.root, {
    "bin/claude": `#!/bin/sh\nSTAND_IN_MODEL='${url}' exec '${process.execPath}' '${STAND_IN}' "$@"\n`,
  });

  async function dispose() {
    await ember.dispose();
    await model.close();
  }
  return { ember, model, project, tools: clis.claude.tools, dispose };
}

/** Ten entries, of every height that a real turn has. */
function turnOf(turn: number) {
  const lines = (count: number, line: (index: number) => string) =>
    Array.from({ length: count }, (_, index) => line(index)).join("\n");
  const code = (name: string) =>
    lines(4 + (turn % 20), (index) => `export const price${index} = ${name}("item ${turn}", ${index});`);
  const path = `src/part${turn}.ts`;
  const call = (tool: object, output = "") => {
    const ending = { status: "done", endedAt: 0, approval: null, parent: null, session: null };
    return { kind: "tool", tool, output, ...ending };
  };
  const words = "The totals are **rounded** once, in `checkout`, and not for each line of the cart. ";

  return [
    { kind: "user", text: `Request number ${turn}.`, images: [], from: "composer" },
    { kind: "thinking", text: words.repeat(6), isStreaming: false },
    { kind: "text", text: words.repeat(1 + (turn % 4)), isStreaming: false },
    call({ name: "Grep", kind: "search", subject: "price" }, path),
    call({ name: "Read", kind: "read", subject: path }, code("net")),
    call({ name: "Read", kind: "read", subject: "package.json" }, "{}"),
    call({
      name: "Edit",
      kind: "edit",
      subject: path,
      edits: [fileEdit(path, code("net"), code("gross"), true)],
    }),
    call(
      { name: "Bash", kind: "command", subject: "npm test" },
      lines(turn % 60, (index) => `ok ${index} keeps the cents`),
    ),
    {
      kind: "text",
      text: `${words}\n\n- One\n- Two\n\n\`\`\`ts\n${code("gross")}\n\`\`\``,
      isStreaming: false,
    },
    { kind: "end", outcome: "done", error: null, milliseconds: 42_000, checkpoint: null, mark: null },
  ];
}

/** Stops the host, and stores that many entries for a chat that has none. */
export async function fillTimeline(ember: ScratchEmber, chat: string, count: number): Promise<void> {
  await ember.text("host", "stop");
  using database = new DatabaseSync(join(ember.emberHome, "state.db"), { timeout: 30_000 });
  database.exec("BEGIN");
  for (let turn = 1, id = 1; id <= count; turn++) {
    for (const entry of turnOf(turn)) {
      for (const [sql, ...values] of entryStatements(chat, { ...entry, id: id++, turn, at: Date.now() })) {
        database.prepare(sql).run(...values);
      }
    }
  }
  database.exec("COMMIT");
}
