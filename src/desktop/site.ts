/** The web view that shows a website on the panel. It has a session of its own, no preload and no rights. */
import { readFile } from "node:fs/promises";
import * as Schema from "effect/Schema";
import { type BrowserWindow, type Input, session, type WebContents, WebContentsView } from "electron";
import { chordOf, chordText, keyPlatformOf } from "../domain/keys/chord.ts";
import type { SiteAction, SiteEvent, SitePlace } from "../domain/panel/site.ts";
import type { Pointed } from "../domain/panel/wording.ts";
import { channels } from "./channels.ts";
import { type HostOrigin, isAt } from "./confinement.ts";

const PARTITION = "persist:sites";

/** The picker's world, which the site's own scripts cannot see into. Electron keeps 0 and 999. */
const PICKER_WORLD = 1001;

/** Chromium's code for a load that another has taken over from. */
const ABORTED = -3;

const Picked = Schema.Struct({ where: Schema.String, text: Schema.String });

export function isSite(contents: WebContents): boolean {
  return contents.session === session.fromPartition(PARTITION);
}

function confineSites(): void {
  const sites = session.fromPartition(PARTITION);
  sites.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  sites.setPermissionCheckHandler(() => false);
  sites.setDevicePermissionHandler(() => false);
  sites.on("will-download", (event) => event.preventDefault());
  sites.setSpellCheckerEnabled(false);
}

interface Shown {
  readonly window: BrowserWindow;
  readonly view: WebContentsView;
  place: SitePlace;
}

export class Site {
  private readonly hostOrigin: HostOrigin;
  private readonly pickerFile: string;
  private shown: Shown | null = null;

  constructor(hostOrigin: HostOrigin, pickerFile: string) {
    this.hostOrigin = hostOrigin;
    this.pickerFile = pickerFile;
    confineSites();
  }

  place(window: BrowserWindow, place: SitePlace | null): void {
    if (place?.document !== this.shown?.place.document) {
      this.close();
    }
    if (place === null || !this.mayLoad(place.url)) {
      return;
    }

    this.shown ??= this.open(window, place);
    this.shown.place = place;
    this.shown.view.setVisible(place.bounds !== null);
    if (place.bounds !== null) {
      const scaled = (pixels: number) => Math.round(pixels * window.webContents.getZoomFactor());
      const { x, y, width, height } = place.bounds;
      this.shown.view.setBounds({ x: scaled(x), y: scaled(y), width: scaled(width), height: scaled(height) });
    }
  }

  act(action: SiteAction): void {
    const contents = this.shown?.view.webContents;
    if (action === "back") {
      contents?.navigationHistory.goBack();
    } else if (action === "forward") {
      contents?.navigationHistory.goForward();
    } else if (action === "reload") {
      contents?.reload();
    } else {
      void this.runInPicker("globalThis.emberPicker?.stopPointing()");
    }
  }

  async point(): Promise<Pointed | null> {
    const picker = await readFile(this.pickerFile, "utf8");
    this.shown?.view.webContents.focus();
    const picked = await this.runInPicker(`${picker};emberPicker.point()`);
    this.shown?.window.webContents.focus();
    return Schema.is(Picked)(picked) ? { where: picked.where, text: picked.text } : null;
  }

  private async runInPicker(code: string): Promise<unknown> {
    const contents = this.shown?.view.webContents;
    return contents?.executeJavaScriptInIsolatedWorld(PICKER_WORLD, [{ code }]).catch(() => null);
  }

  private mayLoad(url: string): boolean {
    return /^https?:$/.test(URL.parse(url)?.protocol ?? "") && !isAt(url, this.hostOrigin());
  }

  private readonly close = (): void => {
    const { shown } = this;
    this.shown = null;
    shown?.window.off("closed", this.close);
    if (shown && !shown.window.isDestroyed()) {
      shown.window.webContents.off("did-navigate", this.close);
      shown.window.contentView.removeChildView(shown.view);
    }
    // A view's contents outlive both the view and its window.
    shown?.view.webContents.close();
  };

  private open(window: BrowserWindow, place: SitePlace): Shown {
    const view = new WebContentsView({
      webPreferences: {
        partition: PARTITION,
        sandbox: true,
        contextIsolation: true,
        nodeIntegration: false,
        webviewTag: false,
        disableDialogs: true,
        // The keyboard stays in the terminal when an agent opens a site, or a dev server reloads one.
        focusOnNavigation: false,
      },
    });
    const shown: Shown = { window, view, place };
    view.setBackgroundColor("#ffffff");
    window.contentView.addChildView(view);
    window.on("closed", this.close);
    window.webContents.on("did-navigate", this.close);

    this.confine(view.webContents);
    this.follow(shown);
    // A failure comes as `did-fail-load`.
    view.webContents.loadURL(place.url).catch(() => {});
    return shown;
  }

  private confine(contents: WebContents): void {
    const stayOnWeb = (event: { url: string; preventDefault(): void }) => {
      if (!this.mayLoad(event.url)) {
        event.preventDefault();
      }
    };
    contents.on("will-navigate", stayOnWeb);
    contents.on("will-redirect", stayOnWeb);
    contents.setWindowOpenHandler(({ url }) => {
      if (this.mayLoad(url)) {
        contents.loadURL(url).catch(() => {});
      }
      return { action: "deny" };
    });
  }

  private follow(shown: Shown): void {
    const contents = shown.view.webContents;
    const tell = (event: SiteEvent) => shown.window.webContents.send(channels.siteEvent, event);
    const report = (failure: string | null) => {
      if (this.shown === shown) {
        const { navigationHistory: history } = contents;
        const url = contents.getURL() || shown.place.url;
        tell({
          kind: "state",
          state: { url, canGoBack: history.canGoBack(), canGoForward: history.canGoForward(), failure },
        });
      }
    };

    contents.on("did-navigate", () => report(null));
    contents.on("did-navigate-in-page", () => report(null));
    contents.on("did-fail-load", (_event, code, description, _url, isMainFrame) => {
      if (isMainFrame && code !== ABORTED) {
        report(description);
      }
    });
    contents.on("before-input-event", (event, input: Input) => {
      const { key, code, control: ctrlKey, alt: altKey, shift: shiftKey, meta: metaKey, isComposing } = input;
      const press = { key, code, ctrlKey, altKey, shiftKey, metaKey };
      const platform = keyPlatformOf(process.platform);
      const chord = chordOf({ ...press, isComposing, getModifierState: () => false }, platform);
      if (input.type === "keyDown" && chord && shown.place.chords.includes(chordText(chord, platform))) {
        event.preventDefault();
        shown.window.webContents.focus();
        tell({ kind: "key", press });
      }
    });
  }
}
