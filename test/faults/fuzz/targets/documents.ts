/** What people and models write: PRDs, the todo list, notes and maps. */
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import { entryMarkdown } from "../../../../src/domain/chat/markdown.ts";
import { jsonIn } from "../../../../src/domain/json/jsonIn.ts";
import { withLearned } from "../../../../src/domain/loop/memory.ts";
import { parsePrd } from "../../../../src/domain/loop/prd/parse.ts";
import { repair } from "../../../../src/domain/loop/prd/repair.ts";
import { applyEdits as editMap, Proposal } from "../../../../src/domain/map/edits.ts";
import { slugOf } from "../../../../src/domain/map/ids.ts";
import { makePart } from "../../../../src/domain/map/model.ts";
import { readSource, sourcesInDescription } from "../../../../src/domain/map/namedSources.ts";
import { importsIn } from "../../../../src/domain/map/scan/imports.ts";
import { readImage } from "../../../../src/domain/map/scan/known.ts";
import { readCompose } from "../../../../src/domain/map/scan/readCompose.ts";
import { manifestReaders } from "../../../../src/domain/map/scan/readManifest.ts";
import { blankMap, nextVersion, parseStoredMap } from "../../../../src/domain/map/stored.ts";
import { fileNameFor } from "../../../../src/domain/notes/fileName.ts";
import { isSameNote } from "../../../../src/domain/notes/likeness.ts";
import { withLineEndsOf } from "../../../../src/domain/notes/lineEnds.ts";
import { decodeLossless } from "../../../../src/domain/notes/losslessText.ts";
import { mergeEdits } from "../../../../src/domain/notes/merge.ts";
import { patternsOf } from "../../../../src/domain/notes/query.ts";
import { splicesBetween } from "../../../../src/domain/notes/splices.ts";
import { plainLine, titleOf } from "../../../../src/domain/notes/title.ts";
import { readAddress } from "../../../../src/domain/panel/address.ts";
import { readChipLink } from "../../../../src/domain/panel/chips.ts";
import { typableLine } from "../../../../src/domain/panel/wording.ts";
import { clearDone } from "../../../../src/domain/todo/archive.ts";
import { applyEdits } from "../../../../src/domain/todo/edits.ts";
import { readOutline } from "../../../../src/domain/todo/outline.ts";
import { referTo } from "../../../../src/domain/todo/reference.ts";
import { splitOrigin } from "../../../../src/domain/todo/sources.ts";
import { addItem, matching } from "../../../../src/domain/todo/words.ts";
import { each, fixture, jsonLines, records, type Targets, text } from "../target.ts";

const PRDS = [
  "# Cart\n\nDepends on: PRD-002\n\n## Goal\nTotals.\n\n## Acceptance criteria\n- [ ] **AC-1:** Adds up\n  - Verify: `npm test`\n- [x] AC-2 (manual) Rounds\n",
  '---\ntitle: "Till"\ndepends_on: [1, 2]\n---\nTill\n====\n**Priority:** high\n\nAcceptance criteria:\n1. Opens <!-- soon -->\n2. Shuts\n\n```\n- [ ] no\n```\n',
  "# PRD 3: Tax\n## Criteria\n| ID | Criterion |\n|---|---|\n| AC-1 | Adds tax |\n### AC-2: Shows it\nGiven a cart\n> Blocked by #1\n",
];
const TODO =
  "# Today\n\n- [ ] Call Ann ([Slack](https://a.example/1))\n  - [x] Find her number\n\tnote\n1. [X] Pay\n```\n- [ ] no\n```\n<!-- a -->\n";
const NOTE = "---\ntitle: Plans\n---\n# The *big* [plan](a.md) #\n\nOne `two` ![three](b.png).\r\n- four\n";

function workOnTodo(list: string) {
  const outline = readOutline(list);
  const { items } = outline;
  matching(items, "call ann");
  addItem(list, "Buy milk");
  clearDone({ list, archive: list }, "2030-01-01");
  if (items.length > 0) {
    const [item, anchor] = [items[0], items.at(-1)].map((row) => referTo(outline, row));
    applyEdits(list, [
      { kind: "tick", item, done: true },
      { kind: "move", item: anchor, place: { side: "inside", anchor: item } },
    ]);
  }
  return items;
}

const sources = [{ id: "code", kind: "folder", address: "/code" }];
const part = (id: string, more = {}) => makePart({ id, name: id, kind: "component", ...more });
const occasion = { at: 0, by: "agent", summary: "", commits: [] };
const MAP = nextVersion(
  blankMap({ id: "m", name: "m", about: "", sources, usesAgent: true, agent: null }, 0),
  {
    parts: [part("a"), part("b", { parent: "a" }), part("c")],
    connections: [{ id: "bc", from: "b", to: "c", label: "uses" }],
    flows: [],
  },
  occasion,
);
const steps = ["b", "d"].map((id) => ({ part: id, text: "Calls" }));
const PROPOSAL = {
  summary: "Adds the till",
  whyRemoved: "Gone",
  edits: [
    {
      subject: "part",
      action: "add",
      id: "d",
      set: { name: "Till", kind: "service", parent: "a", folder: "code", paths: ["src/till"] },
    },
    { subject: "part", action: "update", id: "b", set: { name: "Cart", summary: "Holds items" } },
    { subject: "connection", action: "remove", id: "bc" },
    { subject: "connection", action: "add", id: "bd", set: { from: "b", to: "d", label: "pays" } },
    { subject: "flow", action: "add", id: "f", set: { name: "Pay", steps } },
  ],
};

/** Whatever is accepted must open again. */
function proposeToMap(written: string) {
  const proposal = Schema.decodeUnknownResult(Proposal)(jsonIn(written));
  const edited = Result.flatMap(proposal, (edits) => editMap(MAP, edits, { sources, exists: () => true }));
  return Result.map(edited, (after) =>
    Result.getOrThrow(parseStoredMap(JSON.stringify(nextVersion(MAP, after, occasion)))),
  );
}

/** A scan reports a manifest that cannot be read, and goes on. */
function scanned(read: (text: string) => unknown) {
  return (written: string) => Result.try(() => read(written));
}

const MANIFESTS = {
  "package.json": fixture("maps/harbour/services/api/package.json"),
  "pyproject.toml": fixture("maps/harbour/services/mailer/pyproject.toml"),
  "Cargo.toml": fixture("maps/harbour/services/search/Cargo.toml"),
  "go.mod": fixture("maps/harbour/services/payments/go.mod"),
  "requirements.txt": "flask[async]>=2.0 ; python_version > '3'  # web\n-e ../shared\n",
  "setup.py": "setup(name='shop', description=\"A shop\", install_requires=['flask>=2', \"redis\"])\n",
};
const SOURCES = {
  "a.ts": "import { a } from './a.ts';\nconst b = require(\"b\");\nawait import('c');\n",
  "a.py": "from . import a, b\nfrom ..c.d import (e)\nimport f.g as h, i\n",
  "a.go": 'import "a/b"\nimport (\n\tc "d/e"\n)\n',
  "a.rs": "use crate::a::{b, c};\npub mod d;\n",
};

export const targets: Targets = {
  PRDs: text((written) => parsePrd("001-cart.md", written), PRDS, 200),
  "a PRD's repair": text(repair, PRDS, 100),
  "the loop's memory": text((memory) => withLearned(memory, ["Use pnpm"]), "# Shop\n\n## Learned\n\n- One\n"),
  "the todo list": text(workOnTodo, TODO, 150),
  "a todo item": text(
    each(splitOrigin, (typed) => addItem(TODO, typed)),
    "- [ ] Call Ann ([Slack](https://a.example/1)).",
  ),
  "a note's title": text(
    each(
      (note) => titleOf(note, "a.md"),
      plainLine,
      (title) => fileNameFor(title, []),
    ),
    NOTE,
  ),
  "a note's changes": text(
    each(
      (note) => mergeEdits(NOTE, note, `${NOTE}five\n`),
      (note) => splicesBetween(NOTE, note),
      (note) => isSameNote(NOTE, note),
      (note) => withLineEndsOf(NOTE, note),
    ),
    NOTE,
    100,
  ),
  "a note's bytes": text(
    (note) => decodeLossless(Buffer.from(note, "latin1")),
    [NOTE, "\xff\xfea\0b\0", "caf\xe9"],
    200,
  ),
  "a search of notes": text((query) => patternsOf(query.slice(0, 1000)), 'big "the plan" c++', 200),
  "map operations": records(proposeToMap, jsonLines(PROPOSAL), 600),
  "a stored map": records(parseStoredMap, jsonLines(MAP)),
  "a map's description": text(
    each(sourcesInDescription, readSource, (name) => slugOf(name, "map")),
    ['The shop in "~/my shop", ./api, https://github.com/a/b.git and heroku:shop.', "git@github.com:a/b.git"],
  ),
  ...Object.fromEntries([
    ...Object.entries(MANIFESTS).map(([name, sample]) => [
      name,
      text(scanned(manifestReaders.get(name.toLowerCase())), sample, 300),
    ]),
    ...Object.entries(SOURCES).map(([name, sample]) => [
      `imports of ${name}`,
      text((source) => importsIn(name, source), sample),
    ]),
  ]),
  "compose.yaml": text(
    scanned((written) => readCompose(written, ".")),
    fixture("maps/harbour/compose.yaml"),
    100,
  ),
  "an image's name": text(readImage, "docker.io/library/postgres:16@sha256:abc"),
  "a panel's links": text(each(readChipLink, readAddress, typableLine), [
    "send:Run%20it",
    "localhost:5173/a?b#c",
  ]),
  "a chat's export": text(
    (reply) => entryMarkdown({ kind: "text", text: reply }, "Pi"),
    "a\n```ts\nb\n````\n~~~",
  ),
};
