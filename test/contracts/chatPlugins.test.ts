/** What Ember's extension adds to Pi, and its plugin to OpenCode. `test/agents` does the same with the real ones. */
import { expect, test } from "vitest";
import { chatRig, replyOf } from "./chat/rig.ts";
import { rows } from "./chat/rows.ts";

const ask = { question: "Which database?", options: ["SQLite", "Postgres"] };

function rigFor(agent: string) {
  const row = rows.find((each) => each.agent === agent);
  return chatRig(row, "standIn");
}

test("Pi can put a question, and is told the answer", async () => {
  const rig = await rigFor("pi");
  rig.model.on("choose", { call: { name: "ask_user", input: { questions: [ask] } } }, { text: "Noted." });
  const chat = await rig.chat();

  await chat.send("choose");
  expect(await chat.asked()).toMatchObject({ questions: [{ text: ask.question }] });
  await chat.run("chat answer", { answers: [["Postgres"]] });
  expect(replyOf(await chat.ended(1))).toBe("Noted.");
  expect(rig.model.turns().at(-1).toolResults).toEqual(["Which database?\nPostgres"]);
});

test("OpenCode's questions, its sub-agent's requests and every request's tokens get through", async () => {
  const rig = await rigFor("opencode");
  rig.model.on("the helper's task", { shell: "touch made.txt" }, { text: "Made." });
  rig.model.on("choose", { ask }, { call: rig.tools.spawn("the helper's task") }, { text: "Done." });
  const chat = await rig.chat();

  await chat.send("choose");
  expect(await chat.asked()).toMatchObject({ questions: [{ text: ask.question, takesOwnWords: true }] });
  await chat.run("chat answer", { answers: [["Paper"]] });
  const asked = await chat.asked();
  expect(asked).toMatchObject({ tool: { subject: "touch made.txt" }, parent: expect.any(Number) });
  await chat.run("chat allow");

  expect(replyOf(await chat.ended(1))).toBe("Done.");
  expect(rig.told("choose")).toContain("Paper");
  expect(rig.changes()).toBe("?? made.txt");
  await rig.eventually(() => rig.host().run("usage")).toMatchObject(rig.model.billed());
});
