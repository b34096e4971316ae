/** The `ember` inside a package. It finds the package's own Node and CLI, wherever the package is. */

/** Homebrew and people alike link to it, and macOS's `readlink` has had `-f` only since 12.3. */
export const SH_LAUNCHER = `#!/bin/sh
script=$0
while [ -L "$script" ]; do
  target=$(readlink "$script")
  case $target in
    /*) script=$target ;;
    *) script=$(dirname "$script")/$target ;;
  esac
done
build=$(CDPATH= cd -P "$(dirname "$script")/.." && pwd)
exec "$build/node" "$build/cli.js" "$@"
`;

export const CMD_LAUNCHER = [
  "@echo off",
  "setlocal DisableDelayedExpansion",
  String.raw`"%~dp0..\node.exe" "%~dp0..\cli.js" %*`,
  "",
].join("\r\n");

/** `/usr/bin/ember`. */
export const DEB_LAUNCHER = `#!/bin/sh
exec /opt/Ember/resources/ember/bin/ember "$@"
`;
