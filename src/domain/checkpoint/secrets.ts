import { isEnvFile } from "../workspace/workspace.ts";

const TEMPLATE = /\.(?:example|sample|template|dist)$/i;

/** A `.env*` file, other than a template that is meant to be committed. */
export function holdsSecrets(path: string): boolean {
  return isEnvFile(path) && !TEMPLATE.test(path);
}
