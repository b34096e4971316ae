import { expect, test } from "vitest";
import { importsIn } from "../../src/domain/map/scan/imports.ts";
import { readImage } from "../../src/domain/map/scan/known.ts";
import { parseYamlTables } from "../../src/domain/map/scan/yaml.ts";

test("imports are found after a long run of spaces that leads to none", () => {
  const source = "import 'a'; await import ( 'b' );";
  expect(importsIn("a.ts", source)).toHaveLength(2);
  expect(importsIn("a.ts", `import${" ".repeat(100_000)}x;${source}`)).toEqual(importsIn("a.ts", source));
});

test("Go's imports are found before many blocks that are never closed", () => {
  const source = `import (\n\t"fmt"\n)\nimport "a/b"${"\nimport (".repeat(20_000)}`;
  expect(importsIn("a.go", source)).toEqual(["fmt", "a/b"]);
});

test("an image is read whatever its digest holds", () => {
  const image = `docker.io/library/postgres:16${"@sha256".repeat(20_000)}\u2028:abc`;
  expect(readImage(image)).toMatchObject({ name: "postgres", version: "16" });
});

test("a line of YAML with many errors is named by its first", () => {
  const text = `services:\n  a: ${'["{b'.repeat(20_000)}\n`;
  expect(() => parseYamlTables(text)).toThrow(/^Missing .* at line 2, column 12$/);
});
