/** The map that a scan makes, with no model. The same files always give the same one. */
import { limits } from "../../limits.ts";
import { claimId } from "../ids.ts";
import type { Architecture, Connection } from "../model.ts";
import { shortName } from "../namedSources.ts";
import type { Source } from "../source.ts";
import { groupBackings, sketchBackings } from "./backings.ts";
import { sketchServices } from "./composeParts.ts";
import { followImports, linksOfImports, neighboursOf } from "./importLinks.ts";
import { frameworkOf } from "./known.ts";
import { dependencyFinder, type FoundPackage, sketchPackages } from "./packages.ts";
import { assignIds, type IsMapped, type Link, lineage, type Sketch, toPart } from "./sketch.ts";
import { SourceFolders } from "./sourceFolders.ts";
import type { Survey } from "./survey.ts";

/** Source folders leave this share of a map's parts free, for what is added later. */
const SPARE_SHARE = 0.1;

export interface Earlier {
  readonly model: Architecture;
  /** The ids that earlier scans gave, by key. */
  readonly ids: Readonly<Record<string, string>>;
}

function sketchFolder(survey: Survey, sources: ReadonlyArray<Source>, isMapped: IsMapped) {
  const { packages, areas } = sketchPackages(survey, isMapped);
  const compose = sketchServices(survey, packages);
  const folders = new SourceFolders(survey, isMapped);
  const inside = packages.map((found) => folders.of(found, packages));
  const inner = inside.flatMap(({ product }) => product);
  const support = inside.flatMap((found) => found.support);
  const outer = [...packages.map(({ sketch }) => sketch), ...areas];

  // What supports the product imports all of it, and would only add noise.
  const { uses, packagesOf } = followImports(survey, packages, [...outer, ...inner, ...support]);
  const isProduct = (sketch: Sketch) => !support.includes(sketch);
  for (const sketch of inner.filter(({ fields }) => fields.kind === "app" || fields.kind === "service")) {
    const imported = [...packagesOf].flatMap(([user, names]) =>
      lineage(user).includes(sketch) ? [...names] : [],
    );
    sketch.fields = {
      ...sketch.fields,
      technology: frameworkOf(imported)?.name ?? sketch.fields.technology ?? "",
    };
  }

  const { id } = survey.source;
  for (const { sketch } of packages.slice(0, 1)) {
    const remotes = sources.filter(({ clone }) => clone === id).map((remote) => remote.id);
    sketch.fields = { ...sketch.fields, sources: [id, ...remotes] };
  }
  return {
    packages,
    compose,
    inner,
    sketches: [...outer, ...compose.added, ...support],
    uses: uses.filter((ends) => ends.every(isProduct)),
    importers: [...packagesOf].filter(([user]) => isProduct(user)),
  };
}

function sketchRemote(source: Source): Sketch[] {
  const name = shortName(source);
  const sketch = (fields: Omit<Sketch["fields"], "name">) => [
    {
      keys: [`source:${source.kind}:${source.address}`],
      parent: null,
      fields: { name, sources: [source.id], ...fields },
    },
  ];
  switch (source.kind) {
    case "folder":
      return [];
    case "github":
      return source.clone === undefined ? sketch({ kind: "repo", technology: "GitHub" }) : [];
    case "heroku":
      return sketch({ kind: "service", deployment: "Heroku" });
    case "url":
      return sketch({ kind: "external", deployment: source.address });
  }
}

function dependencyLinks(packages: ReadonlyArray<FoundPackage>): Link[] {
  const find = dependencyFinder(packages);
  const links = packages.flatMap((user) =>
    user.manifests.flatMap((manifest) =>
      manifest.dependencies.flatMap((dependency) => {
        const used = find(user, manifest, dependency);
        const label = dependency.onlyToBuild ? "builds with" : "depends on";
        return used === undefined ? [] : [{ from: user.sketch, to: used.sketch, label }];
      }),
    ),
  );
  // The top of a workspace lists its own members only to have their tools at hand.
  return links.filter(({ from, to, label }) => label === "depends on" || !lineage(to).includes(from));
}

/** Names the two neighbours that a link joins. */
function pairNamer(ids: ReadonlyMap<Sketch, string>) {
  return (from: Sketch, to: Sketch) =>
    (neighboursOf(from, to) ?? [from, to]).map((end) => ids.get(end)).join("\0");
}

/** Of several links between the same two parts, the first stands. */
function connectionsOf(
  links: ReadonlyArray<Link>,
  ids: ReadonlyMap<Sketch, string>,
  earlier: Architecture,
): Connection[] {
  const earlierIds = new Map(earlier.connections.map(({ id, from, to }) => [`${from}\0${to}`, id]));
  const taken = new Set(earlier.connections.map(({ id }) => id));
  const drawn = new Set<string>();

  return links.flatMap((link) => {
    const [from = "", to = ""] = [ids.get(link.from), ids.get(link.to)];
    const ends = `${from}\0${to}`;
    if (from === to || drawn.has(ends)) {
      return [];
    }
    drawn.add(ends);
    return [{ id: earlierIds.get(ends) ?? claimId([`${from}--${to}`], taken), from, to, label: link.label }];
  });
}

export function draftOf(surveys: ReadonlyArray<Survey>, sources: ReadonlyArray<Source>, earlier: Earlier) {
  const known = new Map(Object.entries(earlier.ids));
  const mapped = new Set(earlier.model.parts.map(({ id }) => id));
  const isMapped: IsMapped = (key) => mapped.has(known.get(key) ?? "");

  const folders = surveys.map((survey) => sketchFolder(survey, sources, isMapped));
  const packages = folders.flatMap((folder) => folder.packages);
  const backings = sketchBackings(
    packages,
    new Map(folders.flatMap(({ importers }) => importers)),
    folders.flatMap(({ compose }) => compose.running),
  );
  const main = [...folders.flatMap(({ sketches }) => sketches), ...backings.added];
  const outer = [...main, ...groupBackings(main, isMapped), ...sources.flatMap(sketchRemote)];

  // In a very large project, the deepest source folders give way.
  const room = Math.max(0, limits.mapParts * (1 - SPARE_SHARE) - outer.length);
  const byDepth = folders
    .flatMap(({ inner }) => inner)
    .sort((first, second) => lineage(first).length - lineage(second).length);
  const sketches = [...outer, ...byDepth.slice(0, room)];
  const ids = assignIds(sketches, known, mapped);
  const shown = (sketch: Sketch) => lineage(sketch).find((holder) => ids.has(holder)) ?? sketch;

  const pairOf = pairNamer(ids);
  const byId = new Map([...ids].map(([sketch, id]) => [id, sketch]));
  const linked = new Set(
    earlier.model.connections.flatMap(({ from, to }) => {
      const [user, used] = [byId.get(from), byId.get(to)];
      return user && used ? [pairOf(user, used)] : [];
    }),
  );

  const composed = folders.flatMap(({ compose }) => compose.links);
  const composedTo = Map.groupBy(composed, ({ to }) => to);
  const isComposed = ({ from, to }: Link) =>
    composedTo.get(to)?.some((link) => lineage(from).includes(link.from));
  const declared = [
    ...composed,
    ...dependencyLinks(packages),
    ...backings.links.filter((link) => !isComposed(link)),
  ];
  const isDeclared = new Set(declared.map(({ from, to }) => pairOf(from, to)));
  const uses = folders
    .flatMap((folder) => folder.uses)
    .map(([from, to]) => [shown(from), shown(to)] as const);
  const imported = linksOfImports(uses, (user, used) => linked.has(pairOf(user, used)));
  const links = [...declared, ...imported.filter(({ from, to }) => !isDeclared.has(pairOf(from, to)))];

  const model: Architecture = {
    parts: sketches.map((sketch) => toPart(sketch, ids)),
    connections: connectionsOf(
      links.map(({ from, to, label }) => ({ from: shown(from), to: shown(to), label })),
      ids,
      earlier.model,
    ),
    flows: [],
  };

  // A part that is gone keeps its keys, and so gets its id back if it returns.
  const retired = [...known].filter(([, id]) => !byId.has(id));
  const current = [...ids].flatMap(([{ keys }, id]) => keys.map((key) => [key, id] as const));
  return { model, ids: Object.fromEntries([...retired, ...current]) };
}
