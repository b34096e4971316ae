import type { MenuItemConstructorOptions } from "electron";
import type { ShellWords } from "../domain/window/shellWords.ts";

type Word = keyof ShellWords;
type Role = NonNullable<MenuItemConstructorOptions["role"]>;

/**
 * Only macOS gets items, where accelerators use Cmd and so never collide with a terminal's keys.
 * Elsewhere the window has no menu bar to show them in, and the menu is empty on purpose: Electron's
 * default one would take Ctrl+C, Ctrl+R and Ctrl+W, and a mnemonic would take Alt+letter.
 * Ember's own commands have no accelerator here, because the page owns their keys.
 */
export function menuTemplate(
  platform: NodeJS.Platform,
  words: ShellWords,
  sendCommand: (command: string, input: object) => void,
  reconnect: () => void,
): MenuItemConstructorOptions[] {
  if (platform !== "darwin") {
    return [];
  }

  const command = (name: Word) => ({ label: words[name], click: () => sendCommand(name, {}) });
  // Electron's own label for a role is English in every language.
  const standard = (role: Role & Word) => ({ role, label: words[role] });
  const separator = { type: "separator" } as const;
  return [
    {
      role: "appMenu",
      submenu: [
        standard("about"),
        separator,
        standard("services"),
        separator,
        standard("hide"),
        standard("hideOthers"),
        standard("unhide"),
        separator,
        standard("quit"),
      ],
    },
    {
      label: words.session,
      submenu: [command("new"), command("close"), separator, command("next"), command("previous")],
    },
    {
      label: words.edit,
      // Without these, Cmd+C and Cmd+V do nothing in a text field.
      submenu: [
        standard("undo"),
        standard("redo"),
        separator,
        standard("cut"),
        standard("copy"),
        standard("paste"),
        standard("selectAll"),
      ],
    },
    {
      label: words.view,
      submenu: [
        command("mode"),
        standard("togglefullscreen"),
        separator,
        { label: words.reload, click: reconnect },
        standard("toggleDevTools"),
      ],
    },
    {
      ...standard("window"),
      // Cmd+M is the orchestrator's, and Cmd+W closes a pane.
      submenu: [
        { ...standard("minimize"), accelerator: "Cmd+Shift+M" },
        standard("zoom"),
        { role: "close", label: words.closeWindow, accelerator: "Cmd+Shift+W" },
      ],
    },
  ];
}
