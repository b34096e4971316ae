import { isObject } from "effect/Predicate";

/** A copy of an object. Anything else, a list included, has no members. */
export function membersOf(value: unknown): Readonly<Record<string, unknown>> {
  return isObject(value) ? { ...value } : {};
}
