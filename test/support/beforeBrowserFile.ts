/** Gives each test file a browser of its own, though `browser.ts` is loaded only once in a process. */
import { afterAll } from "vitest";
import { closeBrowser, launchArguments } from "./browser.ts";

launchArguments.length = 0;
afterAll(closeBrowser);
