/**
 * Another machine chooses its own ids, so here each carries that machine's name: `k3f9@build`. None of this
 * machine's has an `@`, so a machine can name neither a local thing nor another machine's.
 */

export interface RemoteId {
  readonly machine: string;
  /** As that machine knows it. */
  readonly id: string;
}

export function qualified<Id extends string>(id: Id, machine: string): Id {
  return `${id}@${machine}` as Id;
}

export function readRemoteId(qualifiedId: string): RemoteId | undefined {
  const [, id, machine] = /^([a-z0-9]+)@([a-z0-9._-]+)$/.exec(qualifiedId) ?? [];
  return id === undefined || machine === undefined ? undefined : { id, machine };
}

export function isRemoteId(id: string): boolean {
  return readRemoteId(id) !== undefined;
}

export function unqualified(id: string): string {
  return readRemoteId(id)?.id ?? id;
}
