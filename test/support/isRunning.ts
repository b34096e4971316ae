export { isRunning } from "../../src/client/isRunning.ts";
