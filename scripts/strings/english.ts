import type { Expression, Node } from "typescript/ast";
import type { Checker, Type } from "typescript/sync";

export function membersOf(type: Type): ReadonlyArray<Type> {
  return type.isUnionType() ? type.getTypes() : [type];
}

export function isEnglish(type: Type): boolean {
  return type.isIntersectionType() && type.getProperty("isEnglish") !== undefined;
}

/** Whether a literal is written where the type `English` is expected. */
export function expectsEnglish(literal: Node, checker: Checker): boolean {
  const expected = checker.getContextualType(literal as Expression);
  return expected !== undefined && membersOf(expected).some(isEnglish);
}
