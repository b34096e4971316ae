import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import which from "which";
import { type Contender, HISTORY_LINES, inTurn } from "../contender.ts";
import { openPage, pageViewer } from "../pageViewer.ts";

const CLIENT_OPTIONS = [
  "rendererType=dom",
  "disableResizeOverlay=true",
  "disableLeaveAlert=true",
  `scrollback=${HISTORY_LINES}`,
];

export const ttyd: Contender = {
  name: "ttyd",
  needs: { program: "ttyd", versionFlag: "--version" },
  async start(stage, cleanup) {
    // It serves a shell to whoever connects, so it gets loopback and a path that nobody can guess.
    const path = `/${randomUUID()}`;
    const words = [
      ...["--interface", "127.0.0.1", "--port", "0", "--base-path", path, "--check-origin", "--writable"],
      ...CLIENT_OPTIONS.flatMap((option) => ["--client-option", option]),
      ...stage.shell,
    ];
    const server = spawn(which.sync("ttyd"), words, {
      env: stage.environment,
      cwd: stage.folder,
      stdio: ["ignore", "ignore", "pipe"],
    });
    cleanup.defer(() => void server.kill());

    const port = await new Promise<string>((resolve, reject) => {
      let log = "";
      server.on("error", reject);
      server.on("exit", () => reject(new Error(`ttyd did not start: ${log}`)));
      server.stderr.on("data", (chunk) => {
        log += chunk;
        const listening = /Listening on port: (\d+)\s/.exec(log)?.[1];
        if (listening) {
          resolve(listening);
        }
      });
    });

    const url = `http://127.0.0.1:${port}${path}/`;
    return {
      view: (count) =>
        inTurn(count, async () => pageViewer(await openPage(url, stage, cleanup), "window.term")),
      async viewSideBySide() {
        // Any address of the same origin will do for the page that holds the two frames.
        const page = await openPage(`${url}token`, stage, cleanup);
        const frame = `<iframe src="${url}" style="width: 50vw; height: 100vh; border: 0"></iframe>`;
        await page.setContent(`<body style="margin: 0; display: flex">${frame}${frame}</body>`);
        return inTurn(2, (index) => pageViewer(page, `frames[${index}].term`, 2));
      },
    };
  },
};
