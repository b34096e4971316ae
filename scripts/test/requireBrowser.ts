import { findHeadlessShell, findTestBrowser, HOW_TO_GET_A_BROWSER, installTestBrowser } from "./browser.ts";

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

/** Finds or installs the browser for tests, or ends this process with how to get one. */
export async function requireTestBrowser(): Promise<string> {
  const found = findHeadlessShell() ?? (await findTestBrowser().catch((error: Error) => fail(error.message)));
  return found ?? (await installTestBrowser()) ?? fail(HOW_TO_GET_A_BROWSER);
}
