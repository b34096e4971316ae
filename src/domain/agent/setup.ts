import type { English } from "../language/catalog.ts";

export type SignIn = "signedIn" | "signedOut" | "unknown";

/** How a CLI is installed, recognised and signed in. */
export interface Setup {
  /** The maker's own command. `windows` is for where it differs. */
  readonly install: { readonly usual: string; readonly windows?: string };
  /** The version that Ember was tested with, or null if it could not be run. */
  readonly verifiedVersion: string | null;
  /** Completes "To sign in, …". */
  readonly signIn: English;
  /** The CLI's own status command. Ember never reads credentials. */
  readonly signInStatus?: {
    readonly args: ReadonlyArray<string>;
    read(exitCode: number, output: string): SignIn;
  };
  /** For a CLI that is slow to print its version: the npm package whose manifest has it. */
  readonly versionPackage?: string;
  /** For a CLI whose name other programs share: what its real path must match. */
  readonly realPath?: RegExp;
}

export function installCommand(setup: Setup, platform: string): string {
  return (platform === "win32" ? setup.install.windows : undefined) ?? setup.install.usual;
}

export function versionIn(output: string): string | null {
  return /(?<!\d)\d+\.\d+\.\d+(?:-[0-9A-Za-z]+(?:\.[0-9A-Za-z]+)*)?/.exec(output)?.[0] ?? null;
}
