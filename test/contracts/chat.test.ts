import { expect, test } from "vitest";
import { agents } from "../../src/agents/list.ts";
import { rows } from "./chat/rows.ts";
import { chatContract } from "./chat/suite.ts";

test("every agent that can hold a chat is held to the contract", () => {
  const withChat = agents.filter(({ chat }) => chat !== undefined).map(({ id }) => id);
  expect(rows.map(({ agent }) => agent).sort()).toEqual(withChat.sort());
});

for (const row of rows) {
  chatContract(row, "standIn");
}
