import { oneLine } from "../text/oneLine.ts";

const MACOS_SCRIPT =
  'ObjC.import("AppKit"); ObjC.deepUnwrap($.NSFontManager.sharedFontManager.availableFontFamilies).join("\\n")';

// WPF has the family names that a browser knows. GDI's list splits a family by weight.
const WINDOWS_SCRIPT =
  "[Console]::OutputEncoding = [Text.Encoding]::UTF8; Add-Type -AssemblyName PresentationCore; " +
  "[Windows.Media.Fonts]::SystemFontFamilies | ForEach-Object { $_.Source }";

/** A program that comes with the system and prints its font families, one to a line. */
export function fontLister(platform: string): { program: string; args: ReadonlyArray<string> } {
  switch (platform) {
    case "darwin":
      return { program: "osascript", args: ["-l", "JavaScript", "-e", MACOS_SCRIPT] };
    case "win32":
      return { program: "powershell", args: ["-NoProfile", "-NonInteractive", "-Command", WINDOWS_SCRIPT] };
    default:
      return { program: "fc-list", args: ["--format", "%{family[0]}\\n"] };
  }
}

/** Each family once, in order. macOS hides those whose names start with a dot. */
export function readFamilies(output: string): string[] {
  const names = output.split("\n").map((line) => oneLine(line));
  const shown = names.filter((name) => name !== "" && !name.startsWith("."));
  return [...new Set(shown)].sort((first, second) => first.localeCompare(second, "en"));
}
