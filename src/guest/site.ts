// Entry point for a website under Electron. It is run in an isolated world, once for each use.
import { point, stopPointing } from "./pointing/picker.ts";

if (!("emberPicker" in globalThis)) {
  Object.assign(globalThis, { emberPicker: { point, stopPointing } });
}
