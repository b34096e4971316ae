import * as Schema from "effect/Schema";

/** The process that listens on a port. */
export const PortHolder = Schema.Struct({
  port: Schema.Int,
  pid: Schema.Int,
  /** When it started, in the system's own terms. With the pid, it tells one process from any other. */
  started: Schema.String,
  name: Schema.String,
  commandLine: Schema.String,
  cwd: Schema.NullOr(Schema.String),
});
export type PortHolder = typeof PortHolder.Type;

export function isSameHolder(first: PortHolder, second: PortHolder | undefined): boolean {
  return first.port === second?.port && first.pid === second.pid && first.started === second.started;
}

export function describeHolder({ port, name, pid, commandLine }: PortHolder): string {
  return `Port ${port} is held by ${name} (process ${pid}): ${commandLine}`;
}
