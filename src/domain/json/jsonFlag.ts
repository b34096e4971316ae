/** Asks `gh` for just the fields that this schema reads. */
export function jsonFlag(schema: { readonly fields: object }): string[] {
  return ["--json", Object.keys(schema.fields).join(",")];
}
