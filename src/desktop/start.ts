import { join } from "node:path";
import { app, dialog } from "electron";
import { askForLink } from "../client/askForLink.ts";
import { DESKTOP_LAUNCH_VARIABLE, type DesktopLaunch, parseDesktopLaunch } from "../client/desktopLaunch.ts";
import { nodeFile, PACKAGED_BUILD, rememberAppImage } from "../client/packagedApp.ts";
import { windowEnvironment } from "../client/windowEnvironment.ts";
import { homePaths } from "../domain/host/homePaths.ts";
import { runDesktop } from "./desktop.ts";

/** Electron is started by the `ember` of an npm install, or as an installer's app, by its icon or its `ember`. */
export async function start(appFolder: string, variables: NodeJS.ProcessEnv): Promise<void> {
  const told = parseDesktopLaunch(variables[DESKTOP_LAUNCH_VARIABLE]);
  const environment = windowEnvironment(variables);

  // Without it, Chromium on Linux lists no voice to narrate with.
  app.commandLine.appendSwitch("enable-speech-dispatcher");

  if (app.isPackaged) {
    const paths = homePaths(told?.home ?? variables.EMBER_HOME, app.getPath("home"));
    const distribution = join(process.resourcesPath, PACKAGED_BUILD);
    const node = join(distribution, nodeFile());
    const own: DesktopLaunch = { ...told, home: paths.root, distribution, node };
    const { APPIMAGE: appImage, APPDIR: mounted } = variables;
    // They may also be those of another AppImage, in whose terminal this app was started.
    if (appImage && mounted && distribution.startsWith(mounted)) {
      rememberAppImage(paths, appImage);
    }
    // Not the files of a second instance: an AppImage takes those with it as it exits.
    await runDesktop(own, appFolder, () => askForLink(own, environment));
  } else if (told) {
    await runDesktop(told, appFolder, (_paths, latest) => askForLink(latest, environment));
  } else {
    dialog.showErrorBox("Ember", "Start Ember by running `ember` in a terminal.");
    app.exit(2);
  }
}
