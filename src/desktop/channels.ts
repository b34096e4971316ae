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
  notify: "ember:notify",
  raiseWindow: "ember:raiseWindow",
  /** The only one that goes towards the page. */
  command: "ember:command",
} as const;
