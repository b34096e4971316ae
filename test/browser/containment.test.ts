// Pages of our own, against this test's own host and listeners.
import { createSocket } from "node:dgram";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { emberForTest, eventually, openWindow } from "../support/browser.ts";
import { replaceDocument, shownDocument, startListener } from "../support/panel.ts";

async function startDatagramListener() {
  const socket = createSocket("udp4");
  const seen = { datagrams: 0 };
  socket.on("message", () => seen.datagrams++);
  await new Promise<void>((resolve) => socket.bind(0, "127.0.0.1", resolve));
  onTestFinished(() => void socket.close());
  return { seen, port: socket.address().port };
}

/** It reports how each attempt went, in its own text. */
function probingPage(listener: string, datagramPort: number): string {
  return `<!doctype html><link rel="preconnect" href="${listener}"><link rel="prefetch" href="${listener}/prefetch">
  <img src="${listener}/image"><iframe src="${listener}/frame"></iframe><script>
  const host = location.protocol + "//" + location.host;
  const opens = (url) => new Promise((onopen, onerror) => Object.assign(new WebSocket(url), { onopen, onerror }));
  const attempts = {
    parent: () => parent.document.title,
    window: () => top.document.title,
    token: () => top.localStorage.getItem("ember.v1.token"),
    cookie: () => document.cookie,
    bridge: () => fetch(host + "/api/check"),
    socket: () => opens(host.replace("http", "ws") + "/socket/control"),
    network: () => fetch("${listener}/fetch"),
    navigateWindow: () => { top.location = "${listener}/top"; },
    navigateWrapper: () => { parent.location = "${listener}/wrapper"; },
    popup: () => open("${listener}/popup").closed,
    webRtc: async () => {
      const peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:127.0.0.1:${datagramPort}" }] });
      peer.createDataChannel("");
      await peer.setLocalDescription();
      throw new Error("The listener is the judge of this one");
    },
  };
  onload = async () => {
    const worked = [];
    for (const [name, attempt] of Object.entries(attempts)) {
      await (async () => attempt())().then(() => worked.push(name), () => {});
    }
    focus();
    send();
    const report = origin + " managed: " + worked + ".";
    document.body.insertAdjacentHTML("beforeend", "<h1>" + report + "</h1>");
    console.log(report);
  };
  function send() {
    for (const target of [top, parent]) {
      target.postMessage({ kind: "chip", how: "send", text: "echo smuggled" }, { targetOrigin: "*", includeUserActivation: true });
      target.postMessage({ kind: "picked", where: "here", text: "smuggled" }, "*");
      target.postMessage({ kind: "link", url: "${listener}/link" }, "*");
      const press = { key: "T", code: "KeyT", ctrlKey: true, shiftKey: true, altKey: false, metaKey: false };
      target.postMessage({ kind: "key", press }, "*");
    }
    chip.click();
  }
  </script><a id="chip" data-ember-send="echo smuggled">Chip</a><button onclick="send()">Harmless</button>
  <button onclick="location = '${listener}/leave'">Leave</button>`;
}

/** Runs in the window, and keeps a document's news of presses from it until `release`. */
function holdPresses() {
  const held: MessageEvent[] = [];
  function hold(event: MessageEvent) {
    if (event.isTrusted && event.data.kind === "pressed") {
      event.stopImmediatePropagation();
      held.push(event);
    }
  }
  addEventListener("message", hold, true);

  function release() {
    removeEventListener("message", hold, true);
    dispatchEvent(held[0]);
  }
  return { held, release };
}

test("a page cannot read the window, call the bridge, reach out, navigate or send by itself", async () => {
  const ember = emberForTest();
  const [listener, datagrams] = await Promise.all([startListener(), startDatagramListener()]);
  const window = await openWindow(ember);
  const { page } = window;
  const address = page.url();
  const session = await window.shownSession();
  const document = shownDocument(page);
  const focused = () => page.evaluate(() => globalThis.document.activeElement.localName);

  // Pushed by the person, so that a chip which got through would run.
  async function push(name: string, content: string) {
    writeFileSync(join(ember.userHome, name), content);
    await replaceDocument(page, () => ember.text("panel", "push", name, "--session", session));
  }

  // Playwright's own look into a frame counts as a press there, so it waits until the page has finished.
  const finished = page.waitForEvent("console", (message) => message.text().includes("managed"));
  await push("probe.html", probingPage(listener.url, datagrams.port));
  expect((await finished).text()).toBe("null managed: .");
  await eventually(focused).toBe("textarea");
  await window.enter("echo still $((1 + 1)) mine");
  await window.waitForText("still 2 mine");
  expect(await page.getByRole("region", { name: "Confirm" }).count()).toBe(0);

  // A click lets it propose, and no more.
  await document.getByText("Harmless").click();
  const confirm = page.getByRole("region", { name: "Confirm" });
  await confirm.getByText("echo smuggled").waitFor();
  await confirm.getByRole("button", { name: "Cancel" }).click();

  // The frame has just grown, and a click that comes before the browser has drawn it there can miss it.
  await eventually(async () => {
    await document
      .getByText("Leave")
      .click({ noWaitAfter: true, timeout: 2000 })
      .catch(() => {});
    return page.getByText("tried to go to another address").count();
  }).toBe(1);

  await window.pane.click();
  await push("grab.html", "<script>setInterval(() => focus(), 100)</script>");
  await page.getByText("kept taking the keyboard").waitFor();
  expect(await page.locator(".panel-frame").count()).toBe(0);

  // One real click must not let a page claim new ones, and so take the keyboard back from the terminal.
  const attested = '{ targetOrigin: "*", includeUserActivation: true }';
  const claim = `onclick = () => setInterval(() => top.postMessage({ kind: "pressed" }, ${attested}), 30)`;
  await push("claim.html", `<button>Once</button><script>${claim}</script>`);

  // On a busy machine the news of a click comes after the focus has been taken back. It counts all the same.
  const news = await page.evaluateHandle(holdPresses);
  await eventually(async () => {
    await document.getByText("Once").click();
    return news.evaluate(({ held }) => held.length);
  }).toBeGreaterThan(0);
  await eventually(focused).toBe("textarea");
  await news.evaluate(({ release }) => release());
  await eventually(focused).toBe("iframe");
  await window.pane.click();
  await page.keyboard.type("echo kept $((2 + 1))\n", { delay: 20 });
  await window.waitForText("kept 3");

  const markdown = `<script>document.title = "ran"</script>\n\n![](${listener.url}/markdown)\n\n[x](javascript:alert(1))`;
  await push("notes.md", markdown);
  await document.getByText("<script>").waitFor();
  const runsInline = await document.locator("body").evaluate((body) => {
    body.append(Object.assign(body.ownerDocument.createElement("script"), { text: "self.ran = true" }));
    return "ran" in self;
  });
  expect(runsInline).toBe(false);
  expect(await document.locator("a[href]").count()).toBe(0);

  await page.getByRole("button", { name: "Allow" }).waitFor();
  expect({ ...listener.seen, ...datagrams.seen }).toEqual({ connections: 0, paths: [], datagrams: 0 });
  await page.getByRole("button", { name: "Allow" }).click();
  await eventually(() => listener.seen.paths).toEqual(["/markdown"]);

  // With the network allowed, that is all that changes.
  await push("probe.html", probingPage(listener.url, datagrams.port));
  await replaceDocument(page, () => page.getByRole("button", { name: "Allow" }).click());
  await document.getByText("null managed: network.").waitFor();
  expect(listener.seen.paths.filter((path) => !/^\/(markdown|image|fetch|prefetch)$/.test(path))).toEqual([]);

  expect(page.url()).toBe(address);
  expect(await window.screen()).not.toContain("smuggled");
  expect(await window.cardNames()).toHaveLength(1);
});
