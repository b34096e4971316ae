// Markup, shell syntax and escape sequences stay text. The tests share one scene, and the last one spoils it.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { spawn } from "node-pty";
import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { distribution } from "../../scripts/build/paths.ts";
import { eventually, launchArguments, newPage, openWindow } from "../support/browser.ts";
import { newCertificate, tlsProxy } from "../support/tlsProxy.ts";
import { callsWith } from "./hostile/everyField.ts";
import { plantedIn, textOf, viewsOf } from "./hostile/pages.ts";
import { openScene, type Scene } from "./hostile/scene.ts";
import { CONTROLS, FILE, hostile, MARKUP, SHELL } from "./hostile/texts.ts";

const certificate = newCertificate();
launchArguments.push(`--ignore-certificate-errors-spki-list=${certificate.fingerprint}`);

let scene: Scene;

async function expectAsText(page: Page, label: string) {
  await eventually(() => textOf(page)).toMatch(new RegExp(`${label}[ -]${MARKUP}`));
  expect(await plantedIn(page)).toEqual([]);
}

/** All that a command sends to a terminal, up to `end` if it is one that stays. */
function onTerminal(words: string[], end?: string): Promise<string> {
  const options = {
    cwd: scene.project,
    env: { ...scene.ember.environment, TERM: "xterm" },
    cols: 200,
    rows: 40,
  };
  const terminal = spawn(process.execPath, [join(distribution, "cli.js"), ...words], options);
  let output = "";
  let hasQuit = false;
  terminal.onData((text) => {
    output += text;
    if (!hasQuit && end !== undefined && output.includes(end)) {
      hasQuit = true;
      terminal.write("q");
    }
  });
  return new Promise((resolve) => terminal.onExit(() => resolve(output.replaceAll("\r\n", "\n"))));
}

/** `$name` stands for the session of that name in the scene. */
function wordsOf(line: string): string[] {
  const values = {
    ...scene.sessions,
    file: `./${FILE}`,
    note: `${FILE}.md`,
    map: scene.map,
    check: scene.check,
  };
  return line.split(" ").map((word) => (word.startsWith("$") ? values[word.slice(1)] : word));
}

// biome-ignore format: a word list
const LISTINGS = [
  "list", "inbox", "pane list $noisy", "explain $noisy", "read $chat", "block list $noisy", "search planted",
  "briefs $terminal", "brief show b1", "activity", "usage", "panel list $shell", "chat list", "chat search planted",
  "orchestrator log", "ask --agent claude Why", "projects", "project show $shell", "scripts", "workspace list",
  "board list", "notes list", "notes search planted", "todo list", "map list", "map show $map", "checkpoint list",
  "review status", "review files", "review changes", "review commits", "review comments", "review checks",
  "review diff", "review file $file", "chat export $chat", "map export $map svg", "review log $check", "review pr", "review merge preview", "status",
];

/** These give a file or a document, which a pipe must get as it is. */
const DOCUMENTS = ["notes read $note"];

describe.skipIf(process.platform === "win32")("hostile text", () => {
  beforeAll(async () => {
    scene = await openScene();
  });
  afterAll(() => scene?.dispose());
  afterEach(() => expect(scene.ran()).toBe(""));

  test.for(LISTINGS)("is printed by `ember %s` without its escapes", async (line) => {
    const { stdout, stderr } = await scene.ember.run(wordsOf(line), { cwd: scene.project });
    expect(stdout + stderr).toContain("planted");
    expect(stdout + stderr).not.toMatch(CONTROLS);
  });

  test.for(DOCUMENTS)(
    "reaches a pipe whole from `ember %s`, and a terminal without its escapes",
    async (line) => {
      expect((await scene.ember.run(wordsOf(line), { cwd: scene.project })).stdout).toContain("\x9b31m");
      const shown = await onTerminal(wordsOf(line));
      expect(shown).toContain(MARKUP);
      expect(shown).not.toMatch(CONTROLS);
    },
  );

  test("is whole in JSON, where no terminal acts on it", async () => {
    const { stdout } = await scene.ember.run(["review", "files", "--json"], { cwd: scene.project });
    expect(JSON.parse(stdout).paths).toContain(FILE);
    expect(stdout).not.toMatch(CONTROLS);
  });

  test("does not drive the dashboard's terminal", async () => {
    const drawn = await onTerminal(["dash"], MARKUP);
    expect(drawn).toContain(MARKUP);
    expect(drawn).not.toMatch(/\x1b\]0;planted|\x9b/);
  });

  test("reaches a notification, an agent and gh as text", async () => {
    await expect.poll(scene.notified, { timeout: 30_000 }).toContain("&lt;img class=planted");
    expect(scene.notified()).not.toMatch(CONTROLS);

    await scene.call("review send", { to: scene.sessions.terminal });
    await expect.poll(() => scene.agent.noted("prompt"), { timeout: 30_000 }).toHaveLength(2);
    for (const prompt of scene.agent.noted("prompt")) {
      expect(prompt).toContain(SHELL);
      expect(prompt).not.toMatch(CONTROLS);
    }
    expect([scene.agent.noted("command"), scene.agent.noted("strayKey")]).toEqual([[], []]);
    expect(scene.github.state().pulls[0].title).toMatch(/^--web pull <img/);
  });

  test("stays text in every view of the window", async () => {
    const { page } = await openWindow(scene.ember, { viewport: { width: 1500, height: 900 } });
    for (const [label, ...calls] of viewsOf(scene)) {
      for (const [command, input] of calls) {
        await scene.call(command, input);
      }
      await expectAsText(page, label);
    }

    await page.evaluate((markup) => document.body.insertAdjacentHTML("beforeend", markup), MARKUP);
    expect(await plantedIn(page)).toHaveLength(1);
  });

  test("stays text on the phone", async () => {
    const proxy = await tlsProxy((await scene.ember.json("host", "status")).url, certificate);
    await scene.call("set", { path: "labs.phone", value: "true" });
    await scene.call("set", { path: "labs.phoneAddress", value: proxy.address });
    const page = await newPage({ viewport: { width: 390, height: 780 } });
    await page.goto((await scene.call("device pair")).url);
    await page.getByLabel("Name").fill(`phone ${MARKUP}`);
    await page.getByRole("button", { name: "Pair", exact: true }).click();

    const { noisy, terminal, chat } = scene.sessions;
    await expectAsText(page, "question");
    const routes = { name: "sessions", request: "orchestrator", todo: "todo" };
    const cards = { noisy: `session/${noisy}`, shop: `session/${terminal}`, tool: `session/${chat}` };
    for (const [label, route] of Object.entries({ ...routes, ...cards })) {
      await page.evaluate((hash) => location.assign(hash), `#${route}`);
      await expectAsText(page, label);
    }

    const window = await openWindow(scene.ember);
    await scene.call("settings", { tab: "labs" });
    await expectAsText(window.page, "phone");
  });

  test("in any field of any command is taken or refused, and never run", async () => {
    const written = join(scene.ember.root, "written");
    const faults = [];
    for (const text of [`${hostile("field")}\n\0`, hostile("field"), `--output=${written}`]) {
      for (const { command, field, input } of callsWith(text, scene)) {
        const said = await scene.call(command, input).then(
          () => "",
          ({ message }) => message,
        );
        if (
          /hit a bug|No host/.test(said) ||
          CONTROLS.test(said) ||
          scene.ran() !== "" ||
          existsSync(written)
        ) {
          faults.push(`${command}, ${field}: ${JSON.stringify(said)}`);
        }
      }
    }
    expect(faults).toEqual([]);
  });

  test("would have been caught, had a shell been given it", () => {
    const env = { ...scene.ember.environment };
    execFileSync("sh", ["-c", `echo '${SHELL}' || true`], { env, stdio: "ignore" });
    expect(scene.ran()).toContain("sh -c");
    scene.forget();
  });
});
