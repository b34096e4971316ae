import { app, dialog } from "electron";
import { askForLink } from "../client/askForLink.ts";
import { DESKTOP_LAUNCH_VARIABLE, parseDesktopLaunch } from "../client/desktopLaunch.ts";
import { windowEnvironment } from "../client/windowEnvironment.ts";
import { runDesktop } from "./desktop.ts";

const launch = parseDesktopLaunch(process.env[DESKTOP_LAUNCH_VARIABLE]);

if (launch) {
  const environment = windowEnvironment(process.env);
  // Not awaited: Electron is not ready until its entry module has finished loading.
  void runDesktop(launch, import.meta.dirname, (_paths, latest) => askForLink(latest, environment));
} else {
  dialog.showErrorBox("Ember", "Start Ember by running `ember` in a terminal.");
  app.exit(2);
}
