import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { HostClient } from "../../../src/client/hostClient.ts";
import { readInstallation } from "../../../src/client/installation.ts";
import { homePaths } from "../../../src/domain/host/homePaths.ts";
import { makeRepository } from "../../../test/support/repository.ts";
import { type ScratchEmber, scratchEmber } from "../../../test/support/scratchEmber.ts";
import { distribution } from "../../build/paths.ts";
import { STEP_LIMIT_MS, type Stage, type Viewer } from "../contender.ts";
import { setEffects } from "../effects.ts";
import { openPage, pageViewer } from "../pageViewer.ts";
import { StandIn, standInScript } from "./StandIn.ts";

/** Ember as it is used all day: every effect on, and agents at work in a git repository. */
export class Office {
  readonly scratch: ScratchEmber;
  readonly project: string;
  readonly #client: HostClient;
  readonly #stage: Stage;
  readonly #cleanup: AsyncDisposableStack;

  private constructor(stage: Stage, cleanup: AsyncDisposableStack) {
    this.scratch = scratchEmber();
    cleanup.defer(this.scratch.dispose);
    const { emberHome, userHome, environment } = this.scratch;
    const paths = homePaths(emberHome, userHome);
    this.#client = new HostClient({ ...readInstallation(distribution), paths, userHome, environment });
    this.project = makeRepository(join(userHome, "project"));
    this.#stage = stage;
    this.#cleanup = cleanup;
  }

  static async open(stage: Stage, cleanup: AsyncDisposableStack): Promise<Office> {
    const office = new Office(stage, cleanup);
    const { text } = office.scratch;
    await text("set", "terminal.renderer", "dom");
    await text("set", "sidebar.groupByProject", "true");
    await setEffects({ command: text }, true);
    await text("host", "start");
    await text("welcome", "done");
    return office;
  }

  /** Straight over the socket, so that its time holds no start of the CLI. */
  async run<Value>(command: string, input: object = {}): Promise<Value> {
    return (await this.#client.run(command, input, command === "new")).value as Value;
  }

  async hostPid(): Promise<number> {
    return (await this.#client.start()).pid;
  }

  /** Starts a stand-in under the name of an agent's program, which Ember attaches to as to the real one. */
  async startAgent(program: string): Promise<StandIn> {
    const { root, emberHome } = this.scratch;
    const folder = join(root, "agents");
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, program), standInScript(folder), { mode: 0o755 });

    const command = [join(folder, program)];
    const { id } = await this.run<{ id: string }>("new", { dir: this.project, command });
    await this.run("wait", { session: id, text: StandIn.READY, timeout: STEP_LIMIT_MS / 1000 });
    const agent = new StandIn(id, join(folder, id), emberHome);
    this.#cleanup.defer(() => agent.close());
    return agent;
  }

  async openWindow(): Promise<Page> {
    return openPage(await this.scratch.text("url"), this.#stage, this.#cleanup);
  }

  /** A window that shows a new shell, with the agents' cards beside it. */
  async viewShell(): Promise<Viewer & { readonly page: Page }> {
    const { id } = await this.run<{ id: string }>("new", { dir: this.project, command: this.#stage.shell });
    const page = await this.openWindow();
    await page.locator(`[data-session="${id}"]`).click();
    const viewer = await pageViewer(page, `document.querySelector('[data-pane="${id}"]')?.terminal`);
    return { ...viewer, page };
  }
}
