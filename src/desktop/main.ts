import { start } from "./start.ts";

// Not awaited: Electron is not ready until its entry module has finished loading.
void start(import.meta.dirname, process.env);
