/** The main process's half of `DesktopShell`. Every message is checked for its sender and its shape. */
import { writeFile } from "node:fs/promises";
import { basename } from "node:path";
import * as Schema from "effect/Schema";
import {
  app,
  type BrowserWindow,
  clipboard,
  dialog,
  type IpcMainEvent,
  type IpcMainInvokeEvent,
  ipcMain,
  Notification,
  shell,
} from "electron";
import { SiteAction, SitePlace } from "../domain/panel/site.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import { setBackdrop, showsMaterial } from "./backdrop.ts";
import { channels } from "./channels.ts";
import { type HostOrigin, isAt } from "./confinement.ts";
import type { Site } from "./site.ts";
import { paint, raise, tint } from "./window.ts";
import { Colors } from "./windowState.ts";

export interface ShellContext {
  readonly window: () => BrowserWindow | null;
  readonly hostOrigin: HostOrigin;
  readonly site: Site;
  readonly sendCommand: (command: string, input: object) => void;
  readonly setWords: (words: Readonly<Record<string, string>>) => void;
}

const EXTERNAL_PROTOCOLS = ["http:", "https:", "mailto:"];
const Count = Schema.Int.check(Schema.isGreaterThanOrEqualTo(0));
const Backdrop = Schema.Struct({
  material: Schema.Literals(["acrylic", "mica", "tabbed", "none"]),
  inactiveOpacity: Schema.Finite.check(Schema.isBetween({ minimum: 0.2, maximum: 1 })),
});
const NamedText = Schema.Struct({ name: Schema.String, text: Schema.String });
const Notice = Schema.Struct({ title: Schema.String, body: Schema.String, session: Schema.String });

export function serveShell(context: ShellContext): void {
  function senderWindow(event: IpcMainEvent | IpcMainInvokeEvent): BrowserWindow | null {
    const window = context.window();
    const frame = event.senderFrame;
    const isPage = event.sender === window?.webContents && frame?.parent === null;
    return isPage && isAt(frame.url, context.hostOrigin()) ? window : null;
  }

  function listen<Value>(
    channel: string,
    schema: Schema.Codec<Value>,
    act: (value: Value, window: BrowserWindow) => void,
  ): void {
    ipcMain.on(channel, (event, value: unknown) => {
      const window = senderWindow(event);
      if (window && Schema.is(schema)(value)) {
        act(value, window);
      }
    });
  }

  function answer<Value>(
    channel: string,
    schema: Schema.Codec<Value>,
    act: (value: Value, window: BrowserWindow) => unknown,
  ): void {
    ipcMain.handle(channel, (event, value: unknown) => {
      const window = senderWindow(event);
      if (!window || !Schema.is(schema)(value)) {
        throw new Error(`Refused a call to ${channel}.`);
      }
      return act(value, window);
    });
  }

  answer(channels.readClipboard, Schema.Undefined, () => clipboard.readText());
  answer(channels.writeClipboard, Schema.String, (text) => clipboard.writeText(text));
  answer(channels.readClipboardImage, Schema.Undefined, readClipboardImage);
  answer(channels.toggleMaximised, Schema.Undefined, () => toggleMaximised(context.window()));
  answer(channels.setBackdrop, Backdrop, (backdrop, window) => {
    setBackdrop(window, backdrop);
    paint(window);
    return showsMaterial(window);
  });
  listen(channels.raiseWindow, Schema.Undefined, (_nothing, window) => raise(window));
  listen(channels.setChromeColors, Colors, (colors, window) => tint(window, colors));
  listen(channels.setWords, Schema.Record(Schema.String, Schema.String), context.setWords);
  listen(channels.openExternal, Schema.String, openExternal);

  answer(channels.saveFile, NamedText, saveFile);
  listen(channels.placeSite, Schema.NullOr(SitePlace), (place, window) => context.site.place(window, place));
  listen(channels.actOnSite, SiteAction, (action) => context.site.act(action));
  answer(channels.pointAtSite, Schema.Undefined, () => context.site.point());

  let badge = 0;
  listen(channels.setBadge, Count, (count, window) => {
    app.setBadgeCount(count);
    // Windows has no count, so its task bar button lights up when one more session needs the user.
    if (process.platform === "win32" && (count === 0 || count > badge)) {
      window.flashFrame(count > 0 && !window.isFocused());
    }
    badge = count;
  });

  // One for each session. Holding it also keeps its click handler from being collected.
  const shown = new Map<string, Notification>();
  listen(channels.notify, Notice, ({ title, body, session }) => {
    if (!Notification.isSupported()) {
      return;
    }

    const notification = new Notification({ title: oneLine(title, 100), body: plainBody(body) });
    notification.on("click", () => context.sendCommand("focus", { session }));
    shown.get(session)?.close();
    shown.set(session, notification);
    notification.show();
  });
}

async function saveFile({ name, text }: typeof NamedText.Type): Promise<void> {
  const { canceled, filePath } = await dialog.showSaveDialog({ defaultPath: basename(name) });
  if (!canceled) {
    await writeFile(filePath, text);
  }
}

async function readClipboardImage(): Promise<ArrayBuffer | null> {
  const item = (await clipboard.read()).find(({ types }) => types.includes("image/png"));
  return item ? (await item.getType("image/png")).arrayBuffer() : null;
}

function toggleMaximised(window: BrowserWindow | null): void {
  if (window?.isMaximized()) {
    window.unmaximize();
  } else {
    window?.maximize();
  }
}

/** Linux notification servers read the body as markup, links included. */
function plainBody(body: string): string {
  const line = oneLine(body, 300);
  return process.platform === "linux" ? line.replaceAll("<", "‹").replaceAll(">", "›") : line;
}

function openExternal(address: string): void {
  const url = URL.parse(address);
  if (url && EXTERNAL_PROTOCOLS.includes(url.protocol)) {
    shell.openExternal(url.href).catch((error: Error) => console.error(error.message));
  }
}
