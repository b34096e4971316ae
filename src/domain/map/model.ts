import * as Schema from "effect/Schema";

export const PartKind = Schema.Literals([
  "area",
  "repo",
  "app",
  "service",
  "component",
  "infrastructure",
  "datastore",
  "queue",
  "external",
  "document",
]);
export type PartKind = typeof PartKind.Type;

const Texts = Schema.Array(Schema.String);

/** A text that nobody has filled in is empty. */
export const Part = Schema.Struct({
  /** Permanent: a part keeps it through every rename and move. */
  id: Schema.String,
  name: Schema.String,
  kind: PartKind,
  parent: Schema.NullOr(Schema.String),
  /** What it is for, in a sentence or two. */
  summary: Schema.String,
  /** A word or two under its name, such as `Go` or `PostgreSQL 16`. */
  technology: Schema.String,
  /** The id of the folder source that holds its paths. */
  folder: Schema.NullOr(Schema.String),
  /** Files and folders, relative to that source and with forward slashes. `.` is all of it. */
  paths: Texts,
  /** Where it runs. */
  deployment: Schema.String,
  /** The ids of the sources that tell its health, such as a Heroku app or a URL. */
  sources: Texts,
  risks: Texts,
  costs: Texts,
  questions: Texts,
});
export type Part = typeof Part.Type;

/** `from` uses `to`. */
export const Connection = Schema.Struct({
  id: Schema.String,
  from: Schema.String,
  to: Schema.String,
  /** Reads between the two names, as in "api *stores data in* db". */
  label: Schema.String,
});
export type Connection = typeof Connection.Type;

const FlowStep = Schema.Struct({ part: Schema.String, text: Schema.String });

/** A path from each step's part to the next one's. Two steps need not have a connection between them. */
export const Flow = Schema.Struct({
  id: Schema.String,
  name: Schema.String,
  summary: Schema.String,
  steps: Schema.Array(FlowStep),
});
export type Flow = typeof Flow.Type;

/** What is drawn. Each list keeps its order from one version to the next, with additions at the end. */
export const Architecture = Schema.Struct({
  parts: Schema.Array(Part),
  connections: Schema.Array(Connection),
  flows: Schema.Array(Flow),
});
export type Architecture = typeof Architecture.Type;

export const MapModel = Schema.Struct({
  /** Its folder under `maps/`. */
  id: Schema.String,
  name: Schema.String,
  about: Schema.String,
  /** Counts history entries. It is 0 until the first scan has found something. */
  version: Schema.Int,
  ...Architecture.fields,
});
export type MapModel = typeof MapModel.Type;

export const emptyArchitecture: Architecture = { parts: [], connections: [], flows: [] };

/** A part with nothing said of it but what is given. */
export function makePart(given: Pick<Part, "id" | "name" | "kind"> & Partial<Part>): Part {
  const { id, name, kind, ...rest } = given;
  return {
    id,
    name,
    kind,
    parent: null,
    summary: "",
    technology: "",
    folder: null,
    paths: [],
    deployment: "",
    sources: [],
    risks: [],
    costs: [],
    questions: [],
    ...rest,
  };
}
