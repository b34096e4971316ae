/** What the manual's examples take for granted: a project `~/src/shop`, an agent `api`, and more for some pages. */
import { join } from "node:path";
import { LINEAR_KEY } from "../fakes/linear.ts";
import { writeFiles } from "./folderWith.ts";
import { type FurnishedEmber, furnishedEmber } from "./furnishedEmber.ts";
import { git, makeRepository } from "./repository.ts";

const SHOP = {
  "package.json": '{ "name": "shop", "scripts": { "test": "true" } }\n',
  "src/cart.ts": "export const total = 1;\nexport const tax = 2;\n",
  "plan.md": "# Plan\n",
};
const ROUNDED = { "src/cart.ts": "export const total = 1;\nexport const tax = Math.round(2.4);\n" };

const STAND_INS = {
  npm: '#!/bin/sh\necho "12 passed"\n',
  tailscale: "#!/bin/sh\necho https://laptop.example.ts.net\n",
};

/** Lines that are only parsed, by how they start. */
export const NOT_RUN = new Map([
  [/^(npm|node|unshare) /, "It is one of the project's own scripts"],
  [/^ember (host stop|dash)|^rm -r ~/, "It ends the stage, or never ends"],
  [/^ember (remote add|.* --on )/, "It needs another machine"],
  [/^ember transcribe/, "It needs a speech model"],
]);

interface Setting {
  /** Where the examples are typed. By default, the project. */
  folder?: string;
  /** The real ids for those that the page makes up. */
  ids?: Record<string, string>;
}

async function newWorkspace({ ember, project }: FurnishedEmber, name: string): Promise<string> {
  return (await ember.json("workspace", "new", name, "--project", project)).path;
}

function startAgent({ ember, project }: FurnishedEmber, name: string, folder = project) {
  return ember.json("spawn", "--agent", "claude", "--name", name, "--dir", folder);
}

const SETTINGS: Record<string, (stage: FurnishedEmber) => Promise<Setting | undefined>> = {
  async "docs/board.md"({ ember, linear }) {
    linear.add({ title: "Keep the cents in the cart" });
    await ember.run(["linear", "connect"], { input: LINEAR_KEY });
  },

  async "docs/checkpoints.md"(stage) {
    const folder = await newWorkspace(stage, "undo");
    await startAgent(stage, "undo", folder);
    await stage.ember.text("send", "undo", "Tidy the cart", "--wait");
    const [{ id }] = await stage.ember.json("checkpoint", "list", "--workspace", "undo");
    writeFiles(folder, ROUNDED);
    return { folder, ids: { "3f9a1c20be": id } };
  },

  async "docs/delegation.md"({ ember }) {
    // Once reported, the jobs of earlier pages are not waited for.
    await ember.text("jobs");
  },

  async "docs/delivery.md"(stage) {
    const { ember } = stage;
    const folder = await newWorkspace(stage, "second-look");
    writeFiles(folder, ROUNDED);
    const [asker] = await Promise.all([startAgent(stage, "asker"), startAgent(stage, "reviewer")]);
    await ember.text("send", asker.id, "run tests");
    await ember.text("wait", asker.id, "--state", "question");
    const [{ id }] = await ember.json("inbox");
    return { folder, ids: { q3f9a1c20: id } };
  },

  async "docs/panel.md"({ project }) {
    writeFiles(project, { "idea.txt": "Not committed\n" });
  },

  async "docs/prd.md"({ ember }) {
    const checks = '{ "version": 1, "checks": { "default": ["true"] } }\n';
    return {
      folder: makeRepository(join(ember.userHome, "src", "accounts"), { ".ember/config.json": checks }),
    };
  },

  async "docs/review.md"(stage) {
    const folder = await newWorkspace(stage, "rounding");
    writeFiles(folder, ROUNDED);
    await startAgent(stage, "rounding", folder);
    return { folder };
  },

  async "docs/terminal.md"({ ember }) {
    await ember.shell("--name", "build");
    await ember.text("type", "build", "echo ENOENT: $((6 * 7))", "--enter");
    await ember.text("wait", "build", "--text", "42", "--state", "idle");
  },

  async "docs/todo.md"() {
    return { ids: { "2030-01-02T09:00:00.000Z": new Date().toISOString() } };
  },

  async "docs/workspaces.md"(stage) {
    const folder = await newWorkspace(stage, "behind");
    stage.pushFromElsewhere({ "news.txt": "Newer\n" });
    return { folder };
  },
};

/** Call `dispose` afterwards. */
export async function docStage() {
  const stage = await furnishedEmber(SHOP);
  const { ember, project } = stage;
  writeFiles(ember.bin, STAND_INS);
  writeFiles(ember.userHome, { ".gitconfig": "[user]\nname = Test\nemail = test@example.com\n" });
  const api = await startAgent(stage, "api");

  /** Runs a page's script in a session, as its reader would, and gives the job. It stops at the first failure. */
  async function run(path: string, script: string) {
    const { folder = project, ids = {} } = (await SETTINGS[path]?.(stage)) ?? {};
    const withIds = Object.entries(ids).reduce(
      (text, [madeUp, real]) => text.replaceAll(madeUp, real),
      script,
    );
    writeFiles(ember.root, { "example.sh": withIds });
    const line = `bash -e -o pipefail -v '${join(ember.root, "example.sh")}'`;
    const { stdout, stderr } = await ember.run(["exec", line, "--wait", "--json"], { cwd: folder });
    return stdout === "" ? { report: stderr } : JSON.parse(stdout).job;
  }

  /** Takes back what could get in the next page's way. */
  async function tidy() {
    const others = (await ember.json("list")).filter(({ id }) => id !== api.id);
    await Promise.all(others.map(({ id }) => ember.text("close", id)));
    writeFiles(ember.emberHome, { "config.json": "{}" });
    git(project, "clean", "--force", "-d");
  }
  return { run, tidy, dispose: stage.dispose };
}
