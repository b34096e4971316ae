import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { fakeElectron } from "../../fakes/electron.ts";
import { folderWith } from "../../support/folderWith.ts";

const ORIGIN = "http://127.0.0.1:4100";
const bounds = { x: 700.4, y: 80, width: 500, height: 600 };
const place = { document: "p1", url: "http://localhost:5173/", bounds, chords: ["Ctrl+Shift+J"] };

async function launch() {
  const home = folderWith({ "ui/guest/site.js": "PICKER" });
  const fake = fakeElectron();
  vi.resetModules();
  vi.doMock("electron", () => fake.module);
  const { runDesktop } = await import("../../../src/desktop/desktop.ts");
  await import("../../../src/desktop/preload.ts");

  const first = { home, distribution: home, node: "node", readyFile: join(home, "ready") };
  await runDesktop(first, join(home, "desktop"), async () => `${ORIGIN}/#link=code`);
  return { ...fake, home, page: fake.exposed.emberDesktop };
}

function isPrevented(emitter, name, details, ...more) {
  const event = { ...details, preventDefault: vi.fn() };
  emitter.emit(name, event, ...more);
  return event.preventDefault.mock.calls.length > 0;
}

it("shows a site in a view with no preload, which may go anywhere on the web but to Ember", async () => {
  const { page, views, windows, module } = await launch();
  page.site.place({ ...place, url: "file:///etc/hosts" });
  page.site.place({ ...place, url: `${ORIGIN}/` });
  expect(views).toEqual([]);

  page.site.place(place);
  page.site.place({ ...place, bounds: null });
  const [{ options, loaded, setBounds, setVisible, webContents }] = views;
  expect(loaded).toEqual([place.url]);
  expect(setBounds.mock.calls).toEqual([[{ ...bounds, x: 700 }]]);
  expect(setVisible.mock.calls).toEqual([[true], [false]]);
  expect(options.webPreferences).toMatchObject({ sandbox: true, contextIsolation: true });
  expect(options.webPreferences.preload).toBeUndefined();
  expect(webContents.session).not.toBe(module.session.defaultSession);
  expect(webContents.session.setPermissionCheckHandler.mock.calls[0][0]()).toBe(false);

  const urls = ["https://example.test/", `${ORIGIN}/`, "file:///etc/hosts", "vscode://file"];
  expect(urls.filter((url) => !isPrevented(webContents, "will-navigate", { url }))).toEqual([urls[0]]);

  page.site.place({ ...place, document: "p2" });
  expect(webContents.close).toHaveBeenCalledOnce();
  windows[0].close();
  expect(views[1].webContents.close).toHaveBeenCalledOnce();
});

it("reports where the site is, passes Ember's keys up, and points from an isolated world", async () => {
  const { page, views } = await launch();
  const events = [];
  page.site.onEvent((event) => events.push(event));
  page.site.place(place);
  const [{ webContents }] = views;

  webContents.emit("did-fail-load", {}, -3, "ERR_ABORTED", place.url, true);
  webContents.emit("did-fail-load", {}, -102, "ERR_CONNECTION_REFUSED", place.url, true);
  const press = { type: "keyDown", key: "J", code: "KeyJ", control: true, alt: false, meta: false };
  expect(isPrevented(webContents, "before-input-event", {}, { ...press, shift: false })).toBe(false);
  expect(isPrevented(webContents, "before-input-event", {}, { ...press, shift: true })).toBe(true);
  expect(events).toMatchObject([
    { kind: "state", state: { url: place.url, failure: "ERR_CONNECTION_REFUSED" } },
    { kind: "key", press: { code: "KeyJ", ctrlKey: true, shiftKey: true } },
  ]);

  page.site.act("back");
  expect(webContents.navigationHistory.goBack).toHaveBeenCalledOnce();

  const run = webContents.executeJavaScriptInIsolatedWorld;
  run.mockResolvedValueOnce({ where: "a button", text: "Buy" }).mockResolvedValueOnce({ where: 1 });
  expect([await page.site.point(), await page.site.point()]).toEqual([
    { where: "a button", text: "Buy" },
    null,
  ]);
  expect(run).toHaveBeenCalledWith(1001, [{ code: "PICKER;emberPicker.point()" }]);
});

it("saves a diagram only where the user says", async () => {
  const { page, module, home } = await launch();
  const filePath = join(home, "chosen.svg");
  module.dialog.showSaveDialog.mockResolvedValueOnce({ canceled: false, filePath });
  await page.saveFile("../flow.svg", "<svg/>");
  expect(module.dialog.showSaveDialog).toHaveBeenCalledWith({ defaultPath: "flow.svg" });
  expect(readFileSync(filePath, "utf8")).toBe("<svg/>");
});
