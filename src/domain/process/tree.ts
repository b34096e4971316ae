/** Which processes end when a terminal or a run is closed. */

export interface ProcessRow {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  /** The pid of its session's leader. */
  readonly session: number;
  /** The short name that the system knows it by. */
  readonly name: string;
  readonly commandLine: string;
  /** The tree mark in its environment, where the system shows it. */
  readonly mark: string | null;
}

export interface TreeRoot {
  readonly pid: number;
  readonly mark: string;
  readonly exited: boolean;
}

/** Servers that people start once and share between terminals. Their clients have the same names. */
const SHARED_SERVER =
  /^(tmux(: server)?|screen|zellij|abduco|dtach|mosh-server|ssh|ssh-agent|gpg-agent|dirmngr|keyboxd|git-credential-.*|emacs.*|dbus-daemon|chrome_crashpad.*|conmon|limactl|wl-copy|xclip|xsel)$/i;

/** Programs with a window of their own, which a terminal merely opened. */
const WINDOW =
  /^(firefox(-bin|-esr)?|chrome|chromium(-browser)?|brave|msedge|sublime_text|zed(-editor)?|gvim|kate|gedit|idea|pycharm|webstorm|goland|clion|rider|rustrover|phpstorm)$/i;

/** Every editor that is built on Chromium runs helpers with this flag, whatever it is called. */
const CHROMIUM_HELPER = /\s--type=(zygote|gpu-process|renderer|utility|broker)\b/;
const AUTOMATED = /\s--?(headless|remote-debugging-p|juggler-pipe|marionette)/;

export function treeMembers(rows: ReadonlyArray<ProcessRow>, root: TreeRoot): ReadonlyArray<ProcessRow> {
  const children = Map.groupBy(rows, (row) => row.parent);
  // The system reuses a pid only once its session is empty, so then the session is a stranger's.
  const isPidReused = root.exited && rows.some((row) => row.pid === root.pid);
  const isInSession = (row: ProcessRow) => !isPidReused && (row.pid === root.pid || row.session === root.pid);

  const started = withDescendants(
    rows.filter((row) => isInSession(row) || row.mark === root.mark),
    children,
  );
  const spared = withDescendants(
    [...started].filter((row) => row.pid !== root.pid && outlivesTerminal(row, !isInSession(row), children)),
    children,
  );
  return [...started].filter((row) => !spared.has(row));
}

type Children = ReadonlyMap<number, ReadonlyArray<ProcessRow>>;

function outlivesTerminal(row: ProcessRow, isDetached: boolean, children: Children): boolean {
  // A helper shares its window's name, and its fate.
  if (AUTOMATED.test(row.commandLine) || CHROMIUM_HELPER.test(row.commandLine)) {
    return false;
  }
  if (WINDOW.test(row.name)) {
    return true;
  }
  const hasChromiumWindow = children.get(row.pid)?.some((child) => CHROMIUM_HELPER.test(child.commandLine));
  return isDetached && (SHARED_SERVER.test(row.name) || hasChromiumWindow === true);
}

function withDescendants(rows: ReadonlyArray<ProcessRow>, children: Children): ReadonlySet<ProcessRow> {
  const found = new Set(rows);
  for (const row of found) {
    for (const child of children.get(row.pid) ?? []) {
      found.add(child);
    }
  }
  return found;
}
