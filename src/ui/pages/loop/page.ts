import { computed } from "@preact/signals";
import { Repeat } from "lucide-preact";
import type { Launched } from "../../../domain/loop/view/commands.ts";
import type { WindowCommands } from "../../state/commands.ts";
import { LOOP_PAGE, openLoop, runningLoops } from "../../state/loops.ts";
import type { Page } from "../../state/pages.ts";

export const loopPage: Page = {
  id: LOOP_PAGE,
  title: "Loop",
  icon: Repeat,
  command: "loop",
  count: computed(() => runningLoops.value.length),
  load: async () => (await import("./LoopPage.tsx")).LoopPage,
};

const actions = () => import("./actions.ts");

function launching(command: Launched) {
  return {
    run: async (input: Readonly<Record<string, unknown>>) => (await actions()).launch(command, input),
  };
}

/** The host runs none of these: from the palette, each goes to the page or to a session of its own. */
export const loopCommands: WindowCommands = {
  loop: { run: () => openLoop(null) },
  status: { run: () => openLoop(null) },
  plan: launching("plan"),
  init: launching("init"),
  run: launching("run"),
  afk: launching("afk"),
  resume: launching("resume"),
  dash: launching("dash"),
  reset: launching("reset"),
  "loop pause": { run: async () => (await actions()).ask("pause") },
  "loop continue": { run: async () => (await actions()).ask("continue") },
  "loop stop": { run: async () => (await actions()).ask("stop") },
};
