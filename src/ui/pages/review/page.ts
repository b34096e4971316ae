import { GitCompareArrows } from "lucide-preact";
import type { WindowCommands } from "../../state/commands.ts";
import { openPageId, type Page } from "../../state/pages.ts";
import { aimed, openReview, PAGE_ID } from "./target.ts";

type View = typeof import("./viewActions.ts");

let view: View | undefined;

async function loadView(): Promise<View> {
  view ??= await import("./viewActions.ts");
  return view;
}

export const reviewPage: Page = {
  id: PAGE_ID,
  title: "Review",
  icon: GitCompareArrows,
  command: "review",
  load: async () => (await Promise.all([import("./ReviewPage.tsx"), loadView()]))[0].ReviewPage,
};

const actions = () => import("./actions.ts");

/** On an open page it acts at once, so that what is typed after `c` is the comment and not more keys. */
async function onPage(act: (view: View) => unknown): Promise<unknown> {
  if (openPageId.peek() !== PAGE_ID) {
    openReview();
  } else if (view?.isAnswered()) {
    return act(view);
  }
  const loaded = await loadView();
  await loaded.untilAnswered();
  return act(loaded);
}

/** A plain key applies only in the part of the page that shows what it does. */
function plainKeyIn(selector: string) {
  return ({ ctrlKey, altKey, metaKey, key, target }: KeyboardEvent) =>
    ctrlKey || altKey || metaKey || /^F\d/.test(key) || (target as Element).matches(selector);
}

const inChanges = plainKeyIn('.review[data-tab="changes"], [data-tab="changes"] .review-tab *');

export const reviewCommands: WindowCommands = {
  review: { run: ({ workspace }) => openReview(workspace === undefined ? undefined : { workspace }) },
  "review tab": { run: ({ tab }) => onPage(({ showTab }) => showTab(tab)) },
  "review view": { run: ({ path, line }) => onPage(({ viewFile }) => viewFile(path, line)) },
  "review source": { run: (source) => onPage(({ showSource }) => showSource(source)) },
  "review layout": {
    run: ({ layout }) => onPage(({ setLayout }) => setLayout(layout)),
    takesKey: inChanges,
    repeats: false,
  },
  "review whitespace": {
    run: () => onPage(({ toggleWhitespace }) => toggleWhitespace()),
    takesKey: inChanges,
    repeats: false,
  },
  "review next": { run: ({ stop }) => onPage(({ goToStop }) => goToStop(stop, 1)), takesKey: inChanges },
  "review previous": { run: ({ stop }) => onPage(({ goToStop }) => goToStop(stop, -1)), takesKey: inChanges },
  "review ship": { run: () => onPage(({ toggleShipping }) => toggleShipping()), repeats: false },
  "review filter": { run: () => onPage(({ focusFilter }) => focusFilter()) },
  "review cursor": {
    run: ({ direction }) => onPage(({ moveCursor }) => moveCursor(direction)),
    takesKey: plainKeyIn(".long-list"),
  },
  "review row": {
    run: ({ action }) => onPage(({ actOnRow }) => actOnRow(action)),
    takesKey: plainKeyIn(".review-lines"),
    repeats: false,
  },
  "review take-back": {
    run: () => onPage(({ takeBack }) => takeBack()),
    takesKey: inChanges,
    repeats: false,
  },

  "review send": { run: async (input) => (await actions()).sendComments(aimed(input)) },
  "review fix": { run: async (input) => (await actions()).sendFailure(aimed(input)) },
  "review discard": { run: async (input) => (await actions()).discard(aimed(input)) },
  "review undo": { run: async (input) => (await actions()).undoDiscard(aimed(input)) },
  "review commit": { run: async (input) => (await actions()).commit(aimed(input)) },
  "review push": { run: async (input) => (await actions()).push(aimed(input)) },
  "checkpoint restore": { run: async (input) => (await actions()).restore(aimed(input)) },
};
