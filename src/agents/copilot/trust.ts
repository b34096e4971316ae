/**
 * Over ACP, Copilot asks for no trust, and runs any folder's hooks with the first prompt. No flag stops that.
 * So Ember looks up the answer that the user gave in its own interface. Nothing else is taken from that file.
 */
import { join, resolve } from "node:path";
import * as Schema from "effect/Schema";
import { parse } from "jsonc-parser";
import type { Place } from "../../domain/attach/attach.ts";
import { shape } from "../../domain/json/shape.ts";
import { upToRepository } from "../../domain/skills/places.ts";
import { isInside } from "../../domain/workspace/workspace.ts";
import { copilotHome } from "./folder.ts";

const SETTINGS = [".github/copilot", ".claude"].flatMap((folder) => [
  `${folder}/settings.json`,
  `${folder}/settings.local.json`,
]);

const config = shape({ trustedFolders: Schema.Array(Schema.String) });

function isTrusted(place: Place): boolean {
  const saved = parse(place.readText(join(copilotHome(place), "config.json")) ?? "");
  const folders = config(saved)?.trustedFolders ?? [];
  // Its other spellings allow every tool, and trust nothing.
  return (
    place.environment.COPILOT_ALLOW_ALL === "true" ||
    folders.some((folder) => isInside(place.cwd, resolve(folder)))
  );
}

/** Up to the repository's root. Outside a repository, only the folder itself. */
function projectFolders({ cwd, exists }: Place): ReadonlyArray<string> {
  const folders = upToRepository(cwd, exists);
  return folders.length > 0 ? folders : [cwd];
}

/** A file that is too large to read may have hooks too. */
function hooksIn(folder: string, { exists, readText }: Place): ReadonlyArray<string> {
  const mayHaveHooks = (file: string) => {
    const text = readText(file);
    return text === null || parse(text)?.hooks !== undefined;
  };
  const settings = SETTINGS.map((name) => join(folder, name)).filter(exists);
  return [...[join(folder, ".github", "hooks")].filter(exists), ...settings.filter(mayHaveHooks)];
}

/** Why no chat may start here, or null. */
export function untrustedHooks(place: Place): string | null {
  const [hooks] = isTrusted(place) ? [] : projectFolders(place).flatMap((folder) => hooksIn(folder, place));
  return hooks === undefined
    ? null
    : `Copilot would run the hooks in ${hooks}, and you have not told it to trust this folder. ` +
        "Run `copilot` there once, choose to remember the folder, then retry.";
}
