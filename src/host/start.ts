/** The host's entry. It loads the rest only once V8's compiled code can be used, which saves a quarter of a start. */

import { enableCompileCache, flushCompileCache } from "node:module";
import { setFlagsFromString } from "node:v8";
import { compiledCodeOf } from "../domain/host/compiledCode.ts";

enableCompileCache(compiledCodeOf(import.meta.dirname));
await import("./main.ts");
// Or Node would hold it in memory until the host ends.
flushCompileCache();

// These come last, since compiled code is taken only under the flags that it was compiled with.
// V8 gives a small heap so little room that a flood sets off a full collection several times a second.
setFlagsFromString("--heap-growing-percent=150");
// The space for new objects would grow to 60 MB on each thread, and be kept long after it was needed.
setFlagsFromString("--semi-space-growth-factor=1");
