import { realpath } from "node:fs/promises";
import * as Effect from "effect/Effect";
import { Git } from "../../services/Git.ts";
import { Sessions } from "../../services/Sessions.ts";
import { WorkspaceNotFound } from "../../services/Workspaces.ts";
import type { Caller } from "../../src/domain/commands/caller.ts";
import { nearest } from "../../src/domain/text/nearest.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { isSameName } from "../../src/domain/workspace/names.ts";
import { workspaceHolding } from "../../src/domain/workspace/workspace.ts";
import { Registry } from "./Registry.ts";

export const holding = Effect.fnUntraced(function* (folder: string) {
  const all = (yield* Registry).list();
  return (
    workspaceHolding(all, folder) ??
    workspaceHolding(all, yield* Effect.promise(() => realpath(folder).catch(() => folder)))
  );
});

const notFound = (message: string) => new WorkspaceNotFound({ message });

export const resolveWorkspace = Effect.fnUntraced(function* (reference: string | undefined, caller: Caller) {
  const own = yield* (yield* Sessions).find(caller.session);
  const folder = caller.cwd ?? own?.card().cwd;
  const wanted = oneLine(reference ?? "");
  if (wanted === "" || wanted === ".") {
    const around = folder === undefined ? undefined : yield* holding(folder);
    const found = around ?? (own && (yield* holding(own.card().cwd)));
    return (
      found ?? (yield* notFound("This folder is in no workspace. Name one from `ember workspace list`."))
    );
  }

  const all = (yield* Registry).list();
  const byName = all.filter(({ id, name }) => id === wanted || isSameName(name, wanted));
  const matches = byName.length > 0 ? byName : all.filter(({ branch }) => branch === wanted);
  const here = matches.length > 1 && folder !== undefined ? yield* (yield* Git).find(folder) : undefined;
  const near = matches.filter(({ project }) => project === here?.main);
  const [found, rival] = near.length > 0 ? near : matches;
  if (found === undefined) {
    const meant = nearest(
      wanted,
      all.map(({ name }) => name),
    );
    return yield* notFound(
      `There is no workspace "${oneLine(wanted, 60)}". ${meant ? `Did you mean "${meant}"?` : "Run `ember workspace list --all`."}`,
    );
  }
  if (rival !== undefined) {
    const choices = matches.map(({ id, project }) => `${id} in ${project}`).join(", ");
    return yield* notFound(`Several workspaces are called "${wanted}". Use an id: ${choices}.`);
  }
  return found;
});
