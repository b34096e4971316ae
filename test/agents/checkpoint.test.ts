import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { writeFiles } from "../support/folderWith.ts";
import { commitFiles, git } from "../support/repository.ts";
import { agentRig } from "./rig/agentRig.ts";
import { cliIds } from "./rig/clis.ts";
import { declineOffers } from "./rig/declineOffers.ts";
import { liveSession } from "./rig/liveSession.ts";

/** No hook holds these while a typed turn's checkpoint is taken. It has only the time that a model needs. */
const UNHELD = ["codex", "gemini"];

test.each(cliIds)("%s has a checkpoint before a brief's turn, and before a typed one", async (agent) => {
  const rig = await agentRig([agent]);
  onTestFinished(rig.dispose);
  const { ember, model, project } = rig;
  declineOffers(agent, ember.userHome);
  commitFiles(project, { "notes.txt": "committed\n" });
  model.on("rewrite the notes", { shell: "echo briefed > notes.txt" }, { text: "Rewrote them." });
  const thinking = UNHELD.includes(agent) ? "sleep 2; " : "";
  model.on("once more", { shell: `${thinking}echo typed > notes.txt` }, { text: "Did it again." });

  const { id } = await ember.json("spawn", "--agent", agent, "--dir", project);
  const session = liveSession(rig, id);
  const checkpoints = () => ember.json("checkpoint", "list", "--session", id);
  const notesAt = (commit: string | null) => commit && git(project, "show", `${commit}:notes.txt`);
  const turns = async () =>
    (await checkpoints()).toReversed().map(({ commit, endCommit }) => [notesAt(commit), notesAt(endCommit)]);

  writeFiles(project, { "notes.txt": "mine\n" });
  expect(await session.ask("rewrite the notes")).toBe("Rewrote them.");
  await session.eventually(turns).toEqual([["mine", "briefed"]]);

  writeFiles(project, { "notes.txt": "mine again\n" });
  await ember.text("type", id, "once more");
  await session.eventually(() => ember.text("read", id)).toContain("once more");
  await session.press("Enter");
  await session.eventually(async () => (await turns()).at(-1)?.[1]).toBe("typed");
  expect(await turns()).toEqual([
    ["mine", "briefed"],
    ["mine again", "typed"],
  ]);

  const [, first] = await checkpoints();
  expect(first).toMatchObject({ kind: "turn", label: "rewrite the notes", session: id });
  await ember.text("checkpoint", "restore", first.id, "--session", id);
  expect(readFileSync(join(project, "notes.txt"), "utf8")).toBe("mine\n");
});
