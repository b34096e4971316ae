/**
 * The orchestrator acts unasked, and a model may obey what it reads. So Ember keeps track of which other
 * machines have put words before it, and those get no say over anything but themselves.
 */
import { readRemoteId } from "../remote/ids.ts";
import { hasEnded, type Turn } from "./conversation.ts";
import { recappedTurns } from "./prompt.ts";

const ID_FIELDS = ["id", "session"];
const BARE_NAME = /^[\p{L}\p{N}_.:~/-]{1,60}$/u;

/** The machines whose sessions a command's result, or a list of jobs, tells of. */
export function machinesIn(value: unknown): ReadonlyArray<string> {
  if (typeof value !== "object" || value === null) {
    return [];
  }
  return Object.entries(value).flatMap(([field, inner]) =>
    typeof inner === "string" && ID_FIELDS.includes(field)
      ? (readRemoteId(inner)?.machine ?? [])
      : machinesIn(inner),
  );
}

/** Those that the running turn has heard from, by itself or through its recap. */
export function machinesHeard(turns: ReadonlyArray<Turn>): ReadonlyArray<string> {
  const running = turns.filter(({ status }) => status === "running");
  const known = [...recappedTurns(turns.filter(hasEnded)), ...running];
  return [...new Set(known.flatMap(({ jobs, heard = [] }) => [...machinesIn(jobs), ...heard]))];
}

interface Listed {
  readonly id: string;
  readonly name: string;
  readonly cwd: string;
  readonly agent: string | null;
  readonly reason: string;
}

/** It lists the sessions in nearly every turn, so there another machine gives names, and never a sentence. */
export function withoutRemoteProse<Listing extends Listed>(listing: Listing): Listing {
  const { id, name, cwd, agent } = listing;
  const machine = readRemoteId(id)?.machine;
  if (machine === undefined) {
    return listing;
  }
  return {
    ...listing,
    name: BARE_NAME.test(name) ? name : id,
    cwd: BARE_NAME.test(cwd) ? cwd : `${machine}:`,
    agent: agent !== null && BARE_NAME.test(agent) ? agent : null,
    reason: "",
  };
}
