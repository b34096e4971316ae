import { scratchEmber } from "../../../test/support/scratchEmber.ts";
import { type Contender, inTurn, PROMPT, STEP_LIMIT_MS } from "../contender.ts";
import { openPage, pageViewer } from "../pageViewer.ts";

function terminalOf(pane: string): string {
  return `document.querySelector('[data-pane="${pane}"]')?.terminal`;
}

export const ember: Contender = {
  name: "ember",
  async start(stage, cleanup) {
    const scratch = scratchEmber();
    cleanup.defer(scratch.dispose);
    await scratch.text("set", "terminal.renderer", "dom");
    await scratch.text("host", "start");
    await scratch.text("welcome", "done");

    const newSession = async (): Promise<string> => (await scratch.json("new", "--", ...stage.shell)).id;
    const waitFor = (session: string, text: string) =>
      scratch.text("wait", session, "--text", text, "--timeout", String(STEP_LIMIT_MS / 1000));

    return {
      command: scratch.text,
      home: scratch.emberHome,
      async view(count) {
        const sessions = await inTurn(count, newSession);
        return inTurn(count, async (index) => {
          const page = await openPage(await scratch.text("url"), stage, cleanup);
          await page.locator(`[data-session="${sessions[index]}"]`).click();
          return pageViewer(page, terminalOf(sessions[index] as string));
        });
      },
      async viewSideBySide() {
        const session = await newSession();
        const { pane } = await scratch.json("split", "right", session);
        await scratch.text("type", session, "--pane", pane, `exec ${stage.shell.join(" ")}\r`);
        const page = await openPage(await scratch.text("url"), stage, cleanup);
        await page.locator(`[data-pane="${pane}"] .xterm`).waitFor();
        const panes = [session, pane];
        return inTurn(2, (index) => pageViewer(page, terminalOf(panes[index]), 2));
      },
      server: {
        pid: async () => (await scratch.json("host", "status")).pid,
        async run(input, text) {
          const session = await newSession();
          await waitFor(session, PROMPT);
          await scratch.text("type", session, input);
          await waitFor(session, text);
        },
      },
    };
  },
};
