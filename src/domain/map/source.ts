import * as Schema from "effect/Schema";

const SourceKind = Schema.Literals(["folder", "github", "heroku", "url"]);

/** Something that Ember probes for a map. */
export const Source = Schema.Struct({
  id: Schema.String,
  kind: SourceKind,
  /** A full path, `owner/name`, an app's name or a URL. */
  address: Schema.String,
  /** For a repository: the id of the folder source that is a clone of it. */
  clone: Schema.optionalKey(Schema.String),
});
export type Source = typeof Source.Type;

export const PullRequest = Schema.Struct({
  number: Schema.Int,
  title: Schema.String,
  url: Schema.String,
  author: Schema.String,
  draft: Schema.Boolean,
  /** The parts whose files it changes. */
  parts: Schema.Array(Schema.String),
});
export type PullRequest = typeof PullRequest.Type;

/** `down` is a finding: the thing itself is failing. `unknown` means that Ember could not look, or has not yet. */
export const Health = Schema.Literals(["ok", "degraded", "down", "unknown"]);
export type Health = typeof Health.Type;

export const SourceStatus = Schema.Struct({
  ...Source.fields,
  health: Health,
  /** What was found, such as "v42, 3 of 3 dynos up". */
  detail: Schema.String,
  /** Why Ember could not look, and what to do: a missing tool, for one. */
  error: Schema.NullOr(Schema.String),
  checkedAt: Schema.NullOr(Schema.Finite),
  pullRequests: Schema.Array(PullRequest),
});
export type SourceStatus = typeof SourceStatus.Type;
