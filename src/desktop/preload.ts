import { contextBridge, ipcRenderer, webUtils } from "electron";
import type { DesktopShell } from "../domain/window/desktopShell.ts";
import { channels } from "./channels.ts";

const shell: DesktopShell = {
  kind: "electron",
  openExternal: (url) => ipcRenderer.send(channels.openExternal, url),
  readClipboard: () => ipcRenderer.invoke(channels.readClipboard),
  writeClipboard: (text) => ipcRenderer.invoke(channels.writeClipboard, text),
  readClipboardImage: () => ipcRenderer.invoke(channels.readClipboardImage),
  pathOfFile: (file) => webUtils.getPathForFile(file),
  toggleMaximised: () => ipcRenderer.invoke(channels.toggleMaximised),
  setChromeColors: (colors) => ipcRenderer.send(channels.setChromeColors, colors),
  setBackdrop: (backdrop) => ipcRenderer.invoke(channels.setBackdrop, backdrop),
  setBadge: (count) => ipcRenderer.send(channels.setBadge, count),
  setWords: (words) => ipcRenderer.send(channels.setWords, words),
  notify: (notification) => ipcRenderer.send(channels.notify, notification),
  raiseWindow: () => ipcRenderer.send(channels.raiseWindow),
  saveFile: (name, text) => ipcRenderer.invoke(channels.saveFile, { name, text }),
  site: {
    place: (place) => ipcRenderer.send(channels.placeSite, place),
    act: (action) => ipcRenderer.send(channels.actOnSite, action),
    point: () => ipcRenderer.invoke(channels.pointAtSite),
    onEvent: (listener) => void ipcRenderer.on(channels.siteEvent, (_event, told) => listener(told)),
  },
  onCommand(listener) {
    // The event stays here: through its `sender`, the page would reach every channel.
    ipcRenderer.on(channels.command, (_event, command, input) => listener(command, input));
  },
};

contextBridge.exposeInMainWorld("emberDesktop", shell);
