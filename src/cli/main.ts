/** `ember`. It starts often, so it loads neither Effect nor Schema unless the command runs locally. */

import { runWords } from "./runWords.ts";

// A reader such as `head` may leave before everything is written.
process.stdout.on("error", () => process.exit());

await runWords(import.meta.dirname, process.argv.slice(2));
