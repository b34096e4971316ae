import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chatRig } from "../../contracts/chat/rig.ts";
import { rows } from "../../contracts/chat/rows.ts";
import { folderWith } from "../../support/folderWith.ts";

/** Gives a folder with all that each agent's stand-in prints in a turn that thinks, runs, writes and replies. */
export async function recordChats(): Promise<string> {
  const folder = folderWith();
  for (const row of rows) {
    const rig = await chatRig(row, "standIn", { checkpoints: false });
    const program = join(rig.home, "bin", row.agent);
    const script = readFileSync(program, "utf8").replace("exec ", "").trimEnd();
    writeFileSync(program, `${script} | tee '${join(folder, row.agent)}'\n`);

    rig.model.on(
      "do it all",
      { thinking: "First a look.", text: "Looking.", shell: "echo found" },
      { write: { path: join(rig.project, "new.txt"), content: "one\ntwo\n" } },
      { text: "**Done.**" },
    );
    const chat = await rig.chat();
    await chat.send("do it all");
    for (let call = 0; call < 2; call++) {
      await chat.asked();
      await chat.run("chat allow");
    }
    await chat.ended(1);
    await rig.host().stop();
  }
  return folder;
}
