/** What a heading says about the lists under it. */

/**
 * - `criteria` names them outright, and `requirements` and `tasks` stand in where no heading does.
 * - `excluded` is what nobody wants built, and `aside` is what only explains.
 */
export type Topic = "criteria" | "requirements" | "tasks" | "excluded" | "aside" | "other";

function anyOf(...patterns: ReadonlyArray<string>): string {
  return `(?:${patterns.join("|")})`;
}

/** These are matched against `bare`, which has no accents, capitals or punctuation. */
const CRITERIA = anyOf(
  "accept[ae]nce? ?(?:crit|test|cond|check|scen|req)\\p{L}*|^accept[ae]nce$|^acs?$|^dod$|definition of done",
  "^(?:is )?done (?:when|if|means)$|conditions of (?:satisfaction|acceptance)",
  "\\bcriteri[aeou]\\p{L}*|\\bcriteres?\\b|\\bcriterii?\\b|\\p{L}*kriteri\\p{L}*|acceptatiecriteria|\\bkryteri\\p{L}*",
  "\\bkriterler\\p{L}*|\\p{L}*kriteeri\\p{L}*|elfogadasi \\p{L}+|tieu chi|conditions d acceptation",
  "критери\\p{L}*|критері\\p{L}*|условия приемки|κριτηρι\\p{L}*",
  "[验驗]收|完成[标標][准準]|受け?入れ?(?:基準|条件)|完了条件|合格基準|(?:인수|수락|승인|완료|수용) ?(?:기준|조건)",
  "معايير القبول|معیارهای پذیرش|קריטריונ\\p{L}*|मानदंड|मापदंड|เกณฑ์การยอมรับ",
);

const EXCLUDED = anyOf(
  "^(?:out of scope|not in scope|non ?goals?|non ?criteria|anti ?goals?|won ?t (?:do|have|fix)|not doing|excluded)\\b",
  "\\b(?:out of scope|non ?goals?)$|^(?:future|later|deferred|rejected|dropped|removed|obsolete)(?: \\p{L}+)?$",
  "^(?:open )?questions$|^examples?(?: criteria)?$|^template$|^how to write\\b|^change ?log$|^revision history$",
  "^(?:nicht ziele|offene fragen|hors perimetre|fuera de(?:l)? alcance|fora do escopo|вне рамок|非目标|対象外)$",
);

const ASIDE = anyOf(
  "(?:^|\\b(?:technical|implementation|design|dev|developer|additional|other) )(?:notes?|details)$|^notes? (?:on|about|for)\\b",
  "^(?:background|context|description|summary|overview|references?|links?|see also|risks?|assumptions|dependencies)$",
  "^(?:hints?|tips?|files|resources|appendix|glossary|rationale|test plan|notizen|hinweise|notas|примечания|заметки)$",
);

const REQUIREMENTS = anyOf(
  "\\brequirements?$|^must haves?$|^expected behaviou?rs?$|^deliverables$|^user stories$|^verification$",
  "anforderungen$|^exigences|^requisit[oi]s?|^требования|^απαιτησεις|^wymagania|需求$|要件$|요구 ?사항$",
);

const TASKS = "\\b(?:tasks?|to ?dos?|check ?list|steps|plan|aufgaben|taches|tareas)$|^задачи$";

/** Letters of Latin, Greek and Cyrillic lose their accents. In other scripts a mark is part of the word. */
function bare(heading: string): string {
  return heading
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase()
    .replace(/\([^()]*\)\W*$/, (aside, offset) => (offset > 0 ? "" : aside))
    .replace(/[^\p{L}\p{M}]+|\ufe0f/gu, " ")
    .trim();
}

const TOPICS: ReadonlyArray<readonly [Topic, RegExp]> = [
  ["excluded", new RegExp(EXCLUDED, "u")],
  ["aside", new RegExp(ASIDE, "u")],
  ["criteria", new RegExp(CRITERIA, "u")],
  ["requirements", new RegExp(REQUIREMENTS, "u")],
  ["tasks", new RegExp(TASKS, "u")],
];

/** "Search criteria" is a feature, and not a list of what must hold. */
const OTHER_CRITERIA =
  /\b(?:search|filter|filtering|sort|sorting|selection|matching|eligibility|entry) criteria\b/;

const LONGEST_HEADING = 120;

export function topicOf(heading: string): Topic {
  const words = heading.length > LONGEST_HEADING ? "" : bare(heading).replace(OTHER_CRITERIA, "");
  return TOPICS.find(([, pattern]) => pattern.test(words))?.[0] ?? "other";
}

const MOST_LABEL_WORDS = 4;

/** Whether a line of prose serves as a heading: it is all bold, ends in a colon, or only names a topic. */
export function isLabel(line: string): boolean {
  if (line.length > LONGEST_HEADING) {
    return false;
  }
  const isName = line.split(/\s+/).length <= MOST_LABEL_WORDS && !/[.!?。]$|:./.test(line);
  return /^(\*\*|__)[^*]+\1:?$|[:：][*_]*$/.test(line) || (isName && topicOf(line) !== "other");
}
