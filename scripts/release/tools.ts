/** The packages that only a release needs. They are installed here on first use. */
import { createRequire } from "node:module";
import { installSidePackage } from "../setup/sidePackage.ts";

const requireTool = createRequire(import.meta.url);

export function installTools(): void {
  installSidePackage(import.meta.dirname);
}

/** Their types are absent when `tsc` runs, so a caller says what it uses. */
export function loadTool<Exports>(name: string): Exports {
  return requireTool(name) as Exports;
}

export function electronBuilder(): string {
  return requireTool.resolve("electron-builder/cli.js");
}
