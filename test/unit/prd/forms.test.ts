import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { citedFiles, criteriaOf, prdMarkdown } from "../../../src/domain/loop/plan.ts";
import { parsePrd } from "../../../src/domain/loop/prd/parse.ts";
import { emptyState } from "../../../src/domain/loop/state.ts";
import { syncState } from "../../../src/domain/loop/sync/sync.ts";

const A = "A reset link expires after one hour";
const B = "`sendMail` in `src/mail.ts` is called once";
const TOP = "# Password reset\n\nPriority: high\n\nWhat to build.\n\n";
const HEADING = "## Acceptance Criteria\n\n";
const LIST = `- [ ] AC-001 ${A}\n- [ ] AC-002 ${B}\n`;
const CLEAN = [`AC-001 ${A}`, `AC-002 ${B}`];

function read(markdown: string) {
  const others = ["001-accounts.md", "002-mail.md", "003-sign-in-and-out.md"].map((name) =>
    parsePrd(name, LIST),
  );
  const prds = [...others, parsePrd("007-password-reset.md", markdown)];
  const { state, faults, warnings } = syncState(
    emptyState(""),
    { prds, unreadable: [], warnings: [] },
    "",
    "",
  );
  const prd = state.prds["007"];
  const criteria = Object.values(prd.criteria).map(
    ({ id, text, status }) => `${status === "done" ? "x " : ""}${id} ${text}`,
  );
  return { ...prd, criteria, faults, warnings };
}

/** Both criteria in one form. `N` is the number, `T` the text. */
function both(form: string): string {
  return [A, B].map((text, index) => form.replaceAll("N", String(index + 1)).replace("T", text)).join("\n");
}

describe("reads like a clean file", () => {
  // biome-ignore format: a list of forms
  test.for([
    "- [ ] AC-00N: T", "- [ ] AC-00N - T", "- [ ] AC-00N — T", "- [ ] AC-00N–T", "- [ ] AC-00N. T", "- [ ] AC-00N) T",
    "- [ ] **AC-00N** T", "- [ ] **AC-00N:** T", "- [ ] **AC-00N**: T", "- [ ] __AC-00N__ - T", "- [ ] **AC-00N T**",
    "- [ ] `AC-00N` T", "- [ ] [AC-00N] T", "- [ ] (AC-00N) T", "- [ ] **[AC-00N]** T", "- [ ] T (AC-00N)",
    "- [ ] ac-00N T", "- [ ] AC-N T", "- [ ] ACN: T", "- [ ] AC N: T", "- [ ] AC_00N T", "- [ ] AC #N: T", "- [ ] AC‑00N T",
    "- [ ] АС-00N T", "- [ ] AC-00N：T", "- AC-00N [ ] T", "- [ ] AC-00N T <!-- ask Sam -->", "- [ ] AC-00N T  ",
    "* [ ] AC-00N T", "+ [ ] AC-00N T", "N. [ ] AC-00N T", "N) AC-00N T", "N. T", "N.T", "1. T", "(N) T", "a) T", "a. T", "1.N AC-00N T",
    "- AC-00N T", "- [ ] T", "- T", "- [] AC-00N T", "- [  ] T", "-[ ] AC-00N T", "- [ ]AC-00N T", "[ ] AC-00N T", "- [-] T",
    "- \\[ \\] AC-00N T", "\\- T", "• T", "•\tT", "– T", "☐ T", "- ☐ AC-00N T", "-\t[ ]\tAC-00N\tT", "- [\u00a0] AC-00N\u00a0T",
    "    - [ ] AC-00N T", "\t- [ ] AC-00N T", "- Part\n        - [ ] AC-00N T", "> - [ ] AC-00N T", "- [ ] AC-00N T\n", "- [ ] AC-00N\n  T", "- [ ] AC-00N T\n\n---\n",
    "AC-00N T", "AC-00N: T\n", "**AC-00N**: T\n", "### AC-00N: T\n", "### AC-00N\n\nT\n", "#### [ ] T\n", "T\n",
    "### Part N\n\n- [ ] T\n", "**Part N**\n- T\n", "Part N:\n\n- T\n", "- **Part N**\n  - T", "- A part that has number N\n  - [ ] AC-00N T",
    "<ul><li>T</li></ul>", '<ul>\n<li><input type="checkbox"> AC-00N T</li>\n</ul>\n',
    "- [ ] AC-00N T\n  ```\n  - [ ] AC-009 An example\n  ```",
  ])("the entry %j", (form) => {
    expect(read(TOP + HEADING + both(form))).toMatchObject({ criteria: CLEAN, faults: [], warnings: [] });
  });

  // biome-ignore format: a list of forms
  test.for([
    "# Acceptance criteria", "#### ACCEPTANCE CRITERIA:", "##Acceptance Criteria", "## 4. Acceptance Criteria (v2)", "## ✅ Acceptance criteria ##",
    "## **Acceptance Criteria**", "Acceptance Criteria\n---", "**Acceptance criteria**", "**Acceptance Criteria:**", "Acceptance criteria:",
    "ACCEPTANCE CRITERIA", "<h2>Acceptance Criteria</h2>\n", "<details><summary>Acceptance criteria</summary>\n", "## Acceptence Critera",
    "## Criteria", "## Success criteria", "## Definition of Done", "## Done when", "## ACs", "## Requirements", "## Tasks",
    "## Acceptance Criteria\n\nAll of these must hold:", "## Acceptance Criteria\n\nThey are in order.\nEach has a test.\n",
    "## Akzeptanzkriterien", "## Critères d'acceptation", "## Criterios de aceptación", "## Critérios de aceite", "## Criteri di accettazione",
    "## Acceptatiecriteria", "## Kryteria akceptacji", "## Kabul Kriterleri", "## Критерии приёмки", "## Критерії прийняття", "## Κριτήρια αποδοχής",
    "## 验收标准", "## 受け入れ基準", "## 인수 조건", "## معايير القبول", "## Tiêu chí chấp nhận", "## स्वीकृति मानदंड",
  ])("plain bullets under %j", (heading) => {
    const markdown = `${TOP}## Background\n\n- People forget\n\n${heading}\n- ${A}\n- ${B}\n\n## Notes\n\n- Ask first\n`;
    expect(read(markdown)).toMatchObject({ criteria: CLEAN, title: "Password reset", warnings: [] });
  });

  test.for(
    Object.entries({
      "CRLF and a BOM": `\ufeff${TOP}${HEADING}${LIST}`.replaceAll("\n", "\r\n"),
      "CR alone": (TOP + HEADING + LIST).replaceAll("\n", "\r"),
      "no heading": TOP + LIST,
      "a heading in an unknown language": `${TOP}## Vigezo vya kukubalika\n\n${both("- [ ] T")}`,
      "wrapped lines": `${TOP}${HEADING}- [ ] AC-001 A reset link\n      expires after\none hour\n- [ ] AC-002 ${B}`,
      "wrapped lines with no bullet": `${TOP}${HEADING}AC-001 A reset link\nexpires after one hour\nAC-002 ${B}`,
      "several sections": `${TOP}${HEADING}- ${A}\n\n## Design\n\n- A table\n\n## More acceptance criteria\n\n- ${B}`,
      "an id in another section": `${TOP}${HEADING}- [ ] AC-001 ${A}\n\n## Edge cases\n\n- [ ] AC-002 ${B}`,
      "one section for each story": `${TOP}${both("### US-00N: A story\n\n**Acceptance Criteria:**\n- [ ] T\n")}`,
      "stories in a list": `${TOP}${both("- Story N\n  - Acceptance criteria:\n    - T")}`,
      "examples in fences": `${TOP}\`\`\`md\n${HEADING}- [ ] AC-001 No\n\`\`\`\n\n${HEADING}${LIST}\n~~~\n- [ ] AC-004 No\n~~~`,
      "a commented one": `${TOP}${HEADING}${LIST}\n<!--\n\n- [ ] AC-003 Not yet\n\n-->\n`,
      "one struck out": `${TOP}${HEADING}${LIST}- [ ] ~~AC-003 Dropped~~\n- [ ] AC-004 ~~Dropped~~\n- [ ]\n`,
      "what is out of scope": `${TOP}${HEADING}${LIST}\n### Out of scope\n\n- [ ] AC-003 SMS\n\n## Open questions\n\n- [ ] Why?`,
      "a note after the list": `${TOP}${HEADING}${LIST}\nNotes:\n- Ask first\n\nAC-001 and AC-002 need a clock.`,
      "a test plan that repeats the ids": `${TOP}${HEADING}${LIST}\n## Test plan\n\n- [ ] AC-001 Use a fake clock`,
      "a feature with criteria of its own": `${TOP}## Search criteria\n\n- Name\n\n${HEADING}${LIST}`,
      "a table": `${TOP}${HEADING}| ID | Criterion | Status |\n|---|---|---|\n${both("| AC-N | T | todo |")}`,
      "a table with no ids or heading": `${TOP}| # | Acceptance criterion |\n|---|---|\n${both("| N | T |")}`,
      "a table of examples": `${TOP}${HEADING}${LIST}\n| In | Out |\n|---|---|\n| one | two |`,
      "a list in front matter": `---\ntitle: Password reset\npriority: high\nacceptance_criteria:\n${both('  - "T"')}\n---\nText.`,
      "front matter": `---\ntitle: "Password reset"\nPriority: High\n---\n${HEADING}${LIST}`,
      "front matter that is no YAML": `---\npriority: high\nowner: @sam: or not\n---\n${HEADING}${LIST}`,
      TOML: `+++\ntitle = "Password reset"\npriority = "high"\n+++\n${HEADING}${LIST}`,
      "no title": `Priority: high\n\n${HEADING}${LIST}`,
      "no blank lines": (TOP + HEADING + LIST).replaceAll("\n\n", "\n"),
      "fields after the list": `# Password reset\n${HEADING}${LIST}Priority: high\n`,
    }),
  )("%s", ([, markdown]) => {
    expect(read(markdown)).toMatchObject({
      criteria: CLEAN,
      title: "Password reset",
      priority: "high",
      faults: [],
      warnings: [],
    });
  });
});

test.for([
  "- [x] AC-00N T",
  "- [X] T",
  "N. [x] T",
  "- [ x] T",
  "- [✓] T",
  "☑ T",
  "- AC-00N [x] T",
  "- [x] ~~AC-00N T~~",
])("the tick in %j counts as done", (form) => {
  expect(read(HEADING + both(form)).criteria).toEqual(CLEAN.map((line) => `x ${line}`));
});

test("a tick in no box is a bullet, unless some criterion lacks one", () => {
  expect(read(HEADING + both("- ✅ T"))).toMatchObject({
    criteria: CLEAN,
    warnings: [expect.stringContaining("is read as a bullet")],
  });
  expect(read(`${HEADING}- ✅ ${A}\n- ${B}`).criteria).toEqual([`x ${CLEAN[0]}`, CLEAN[1]]);
});

test.for<[string, string[]]>([
  ["- AC-002 One\n- AC-010 Two\n- Three", ["AC-002 One", "AC-010 Two", "AC-011 Three"]],
  ["- One\n- AC-001 Two", ["AC-002 One", "AC-001 Two"]],
  ["- AC-1.1 One\n- AC-1.2 Two\n- AC-2a Three", ["AC-1.1 One", "AC-1.2 Two", "AC-002a Three"]],
  ["- R1: One\n- R2: Two\n\nText\n\n- FR-7 Three", ["R-001 One", "R-002 Two", "FR-007 Three"]],
  [
    "- UTF-8 is read\n- UTF-16 is read\n- S3 holds it",
    ["AC-001 UTF-8 is read", "AC-002 UTF-16 is read", "AC-003 S3 holds it"],
  ],
  ["- [x](https://example.com) opens", ["AC-001 [x](https://example.com) opens"]],
  [
    "- [ ] AC-1 The form rejects:\n  - a blank\n  - [ ] a space",
    ["AC-001 The form rejects: a blank; a space"],
  ],
  [
    "- [ ] The form is checked\n  - [x] A blank fails",
    ["AC-001 The form is checked", "x AC-002 A blank fails"],
  ],
  ["- [ ] **AC-1: Expiry** A link ends", ["AC-001 Expiry A link ends"]],
  [
    "### AC-1: Expiry\n\nA link ends.\n\n### AC-2: Mail\n\n- One\n- Two",
    ["AC-001 Expiry: A link ends.", "AC-002 Mail: One; Two"],
  ],
  [
    "**AC-1: Expiry**\n- Given a link\n- Then it ends\n\n**AC-2: Mail**\n- It is sent",
    ["AC-001 Expiry: Given a link; Then it ends", "AC-002 Mail: It is sent"],
  ],
  [
    "Given a link\nWhen it is old\nThen it fails\n\nGiven none\nThen it fails",
    ["AC-001 Given a link When it is old Then it fails", "AC-002 Given none Then it fails"],
  ],
  [
    "- Given a link\n- When it is old\n- Then it fails\n- It is logged",
    ["AC-001 Given a link When it is old Then it fails", "AC-002 It is logged"],
  ],
  [
    "### Expiry\n\nA link ends.\n\n### Mail\n\nIt is sent.",
    ["AC-001 Expiry: A link ends.", "AC-002 Mail: It is sent."],
  ],
  ["| Done | Text |\n|---|---|\n| [x] | One |\n| [ ] | Two |", ["x AC-001 One", "AC-002 Two"]],
  [
    "- [ ] Priority: high is shown in red\n- Two\n  Depends on: AC-001",
    ["AC-001 Priority: high is shown in red", "AC-002 Two"],
  ],
  ["- [ ] It prints \x1b[31mred", ["AC-001 It prints red"]],
])("%j gives its own ids and texts", ([list, criteria]) => {
  expect(read(HEADING + list)).toMatchObject({ criteria, faults: [], priority: "normal" });
});

// biome-ignore format: a list of forms
test.for([
  "Depends-On: 001, 002", "depends-on: 1,2", "Depends on: 1 and 2.", "DEPENDS_ON: 001 002", "**Depends-On:** #1; #2", "**Depends On**: `001`, `002`",
  "- Depends-On: PRD-001, PRD 2", "> Depends-On: [001, 002]", "Depends-On: 001-accounts.md, docs/prd/002-mail.md", "Depends-On: accounts, Mail",
  "Depends-On: [Accounts](001-accounts.md) [Mail](./002-mail.md)", "Depends-On: 001 (accounts, users), 002", "Depends-On: 001-002",
  "Depends-On:\n- 001\n- 002 - mail, and its queue", "Depends-On:\n001, 002", "Depends-On: 001,\n002", "Depends-On: 001\nDepends-On: 002", "Blocked by: 001 & 002",
  "Status: draft | Depends-On: 001, 002 | Owner: Sam", "Priority: low Depends-On: 001, 002", "## Depends on\n\n001, 002",
  "## Dependencies\n\n- 001\n- 002-mail\n- Redis 7\n- 3 days of work", "| Field | Value |\n|---|---|\n| Depends-On | 001, 002 |",
  "| Priority | Depends on |\n|---|---|\n| low | 1, 2 |", "---\ndependsOn: [001, 002]\n---", "---\ndepends_on:\n  - 1\n  - '002'\n---",
])("%j names both dependencies", (field) => {
  expect(read(`${field}\n\n${HEADING}${LIST}`)).toMatchObject({ dependsOn: ["001", "002"], criteria: CLEAN, faults: [] });
});

test.for([
  "Depends-On: none",
  "Depends-On: —",
  "Depends-On: N/A",
  "Depends-On: []",
  "Depends-On:",
  "Depends-On:\nWhat to build.",
  "It depends on: luck",
  "```\nDepends-On: 001\n```",
])("%j names no dependency", (field) => {
  expect(read(`${field}\n\n${HEADING}${LIST}`)).toMatchObject({ dependsOn: [], criteria: CLEAN, faults: [] });
});

test.for<[string, RegExp]>([
  ["", /has no criteria/],
  [`${TOP}## Thoughts\n\n- Perhaps SMS`, /has no criteria/],
  [`${TOP}${HEADING}To be written with Sam.`, /has no criteria/],
  [`${TOP}${HEADING}- TBD`, /has no criteria/],
  [`${TOP}\`\`\`js\nopen();\n\n${HEADING}${LIST}`, /fence that never closes/],
  [`${TOP}${HEADING}${LIST}\n## Rollout\n\n- [ ] Tell support`, /1 checkbox under "Rollout"/],
  [`${TOP}${HEADING}${LIST}- [ ] AC-003 TBD`, /does not say what AC-003 is/],
  [`Priority: soonish\n\n${LIST}`, /priority "soonish"/],
])("%j is reported by name", ([markdown, warning]) => {
  expect(read(markdown).warnings[0]).toMatch(warning);
  expect(read(markdown).warnings[0]).toMatch(/^docs\/prd\/007-password-reset\.md /);
});

test.for<[string, RegExp]>([
  [`${LIST}- [ ] ac-1 Again`, /has the id AC-001 more than once/],
  [`<<<<<<< HEAD\n${LIST}=======\n${LIST}>>>>>>> theirs\n`, /merge conflict/],
  [`Depends-On: 001, 009\n\n${LIST}`, /depends on "009", and there is no such PRD/],
  [`Depends-On: 7\n\n${LIST}`, /007 → 007/],
  ["- [ ] One\n".repeat(501), /over 500 criteria/],
])("fault %#", ([markdown, fault]) => {
  expect(read(markdown).faults).toEqual([expect.stringMatching(fault)]);
});

test("whatever a model answers, the PRD that `plan` writes has its criteria and no others", () => {
  const pieces = [
    "```",
    "~~~",
    "# ",
    "- [x] ",
    "[ ] ",
    "AC-001 ",
    "AC-009: ",
    "Depends-On: 9",
    "Priority: low",
    "Acceptance criteria:",
    "Out of scope:",
    "<!--",
    "-->",
    "<pre>",
    "\n",
    "\n\n",
    "---",
    "1. ",
    "> ",
    "| a |",
    "Word ",
    "words",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((chosen) => chosen.join(""));
  const criterion = text.map((start) => `${start} It holds`);
  const plans = fc.record({
    title: text,
    summary: text,
    notes: fc.array(text),
    outOfScope: fc.array(text),
    criteria: fc.array(criterion, { minLength: 1 }),
  });
  const property = fc.property(plans, (plan) => {
    expect(read(prdMarkdown(plan, ["002"]))).toMatchObject({
      criteria: criteriaOf(plan).map(({ id, text }) => `${id} ${text}`),
      priority: "normal",
      dependsOn: ["002"],
      faults: [],
    });
  });
  fc.assert(property, { seed: 10, numRuns: 300 });
});

test("a file that some criterion calls new need not exist", () => {
  const criteria = [
    "`reset` in new `src/reset.ts` follows `src/login.ts:12`",
    "`src/reset.ts` answers `POST /a/b`",
  ];
  expect(citedFiles(criteria)).toEqual(["src/login.ts"]);
});
