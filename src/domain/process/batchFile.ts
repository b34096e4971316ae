/** Windows runs a `.cmd` or `.bat` file only through cmd.exe, which reads the arguments as its own syntax. */

export function isBatchFile(file: string): boolean {
  return /\.(cmd|bat)$/i.test(file);
}

/**
 * The file that one of npm's generated `.cmd` files runs, relative to that file's folder. Running
 * it directly keeps cmd.exe away from the arguments, and spares the user "Terminate batch job?".
 */
export function npmShimTarget(script: string): { readonly path: string; readonly needsNode: boolean } | null {
  const path = /"%~?dp0%?\\([^"%]+)"\s+%\*\s*$/m.exec(script)?.[1];
  if (path === undefined) {
    return null;
  }
  if (/\.exe$/i.test(path)) {
    return { path, needsNode: false };
  }
  return /node\.exe"/i.test(script) ? { path, needsNode: true } : null;
}

/** cmd.exe ends a command at a line break, and no quoting prevents it. */
export function canPassThroughCmd(args: ReadonlyArray<string>): boolean {
  return !args.some((argument) => /[\r\n]/.test(argument));
}

/** The arguments for cmd.exe, as one string to be passed on unchanged. */
export function cmdArguments(file: string, args: ReadonlyArray<string>): string {
  // An argument is read twice: on this command line, and where the batch file expands `%*`.
  const words = args.map((argument) => escapeForCmd(escapeForCmd(quoteForProgram(argument))));
  return `/d /s /c "${[escapeForCmd(file), ...words].join(" ")}"`;
}

function quoteForProgram(argument: string): string {
  const escaped = argument.replace(/(?<!\\)(\\*)("|$)/g, (_, slashes: string, quote: string) =>
    quote ? `${slashes}${slashes}\\"` : `${slashes}${slashes}`,
  );
  return `"${escaped}"`;
}

function escapeForCmd(text: string): string {
  return text.replace(/[()[\]%!^"`<>&|;,= *?]/g, "^$&");
}
