import { join, resolve } from "node:path";

export const projectRoot = resolve(import.meta.dirname, "..", "..");

/** `EMBER_DIST` builds elsewhere, so that two builds of one checkout can be run side by side. */
export const distribution = resolve(process.env.EMBER_DIST || join(projectRoot, "dist"));
