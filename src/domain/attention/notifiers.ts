/** The programs that show a notification on each system. The text is untrusted, and never part of a script. */
import type { Environment } from "../host/localProtocol.ts";
import type { DesktopNotification } from "../window/desktopShell.ts";

export interface NotifierCall {
  readonly program: string;
  readonly args: ReadonlyArray<string>;
  readonly environment?: Environment;
  /** What it prints when the notification is clicked. Without this, it cannot tell. */
  readonly onClick?: string;
}

const CLICKED = "default";

const WINDOWS_SCRIPT = [
  "Add-Type -AssemblyName System.Windows.Forms, System.Drawing",
  "$icon = New-Object System.Windows.Forms.NotifyIcon",
  "$icon.Icon = [System.Drawing.SystemIcons]::Information",
  `$icon.add_BalloonTipClicked({ [Console]::Out.Write('${CLICKED}'); [System.Windows.Forms.Application]::Exit() })`,
  "$icon.add_BalloonTipClosed({ [System.Windows.Forms.Application]::Exit() })",
  "$icon.Visible = $true",
  "$icon.ShowBalloonTip(30000, $env:EMBER_TITLE, $env:EMBER_BODY, 'None')",
  "[System.Windows.Forms.Application]::Run()",
  "$icon.Dispose()",
].join("; ");

const MAC_SCRIPT = [
  "on run argv",
  "display notification (item 3 of argv) with title (item 2 of argv)",
  "end run",
];

/** `notify-send` expands backslashes, and the server reads the body as markup. */
function asLinuxBody(body: string): string {
  return body
    .replaceAll("\\", "\\\\")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
}

/** To be tried in order, until one works. */
export function notifierCalls(platform: string, { title, body }: DesktopNotification): NotifierCall[] {
  if (platform === "win32") {
    const args = ["-NoProfile", "-NonInteractive", "-Command", WINDOWS_SCRIPT];
    const environment = { EMBER_TITLE: title, EMBER_BODY: body || title };
    return [{ program: "powershell.exe", args, environment, onClick: CLICKED }];
  }
  if (platform === "darwin") {
    // After a first plain word, osascript takes nothing for an option.
    const script = MAC_SCRIPT.flatMap((line) => ["-e", line]);
    return [{ program: "osascript", args: [...script, "Ember", title, body] }];
  }

  const text = ["--", title, asLinuxBody(body)];
  return [
    {
      program: "notify-send",
      args: ["--app-name=Ember", `--action=${CLICKED}=Open`, ...text],
      onClick: CLICKED,
    },
    // Before version 0.7.10 it has no actions.
    { program: "notify-send", args: ["--app-name=Ember", ...text] },
  ];
}
