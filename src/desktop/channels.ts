/** The IPC channels between the preload and the main process: one for each method of `DesktopShell`. */
export const channels = {
  openExternal: "ember:openExternal",
  readClipboard: "ember:readClipboard",
  writeClipboard: "ember:writeClipboard",
  readClipboardImage: "ember:readClipboardImage",
  toggleMaximised: "ember:toggleMaximised",
  setChromeColors: "ember:setChromeColors",
  setBackdrop: "ember:setBackdrop",
  setBadge: "ember:setBadge",
  setWords: "ember:setWords",
  notify: "ember:notify",
  raiseWindow: "ember:raiseWindow",
  saveFile: "ember:saveFile",
  placeSite: "ember:placeSite",
  actOnSite: "ember:actOnSite",
  pointAtSite: "ember:pointAtSite",
  /** The only two that go towards the page. */
  siteEvent: "ember:siteEvent",
  command: "ember:command",
} as const;
