/** The views of the window and of the phone, and how to tell that text has become something else in one. */
import type { Page } from "playwright-core";
import type { Scene } from "./scene.ts";
import { FILE } from "./texts.ts";

type Call = [command: string, input?: object];

/** Each view of the window: the commands that lead to it, and a label of hostile text that it must then show. */
export function viewsOf({ sessions, map }: Scene): Array<[shown: string, ...Call[]]> {
  return [
    ["document", ["focus", { session: sessions.shell }]],
    ["option", ["focus", { session: sessions.noisy }]],
    ["tool", ["focus", { session: sessions.chat }]],
    ["request", ["orchestrator"]],
    ["question", ["orchestrator"], ["focus", { session: sessions.shell }], ["overview"]],
    ["todo", ["todo"]],
    ["heading", ["notes"]],
    ["map", ["map", { name: map }]],
    ["issue", ["board"]],
    ["new", ["focus", { session: sessions.shell }], ["review"]],
    ["reply", ["review view", { path: `new${FILE}.md` }]],
    ["check", ["review tab", { tab: "checks" }]],
    ["criterion", ["loop"]],
    ["name", ["focus", { session: sessions.shell }], ["palette", { query: "planted" }]],
  ];
}

async function inEveryFrame<Value>(page: Page, look: () => Value): Promise<Value[]> {
  const seen = await Promise.allSettled(page.frames().map((frame) => frame.evaluate(look)));
  return seen.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
}

export async function textOf(page: Page): Promise<string> {
  const look = () => [
    // biome-ignore lint/performance/useDomNodeTextContent: a view that is hidden must not count
    document.body.innerText,
    ...[...document.querySelectorAll("textarea, input")].map(({ value }) => value),
  ];
  return (await inEveryFrame(page, look)).flat().join("\n");
}

/** The elements that hostile text has made, in the page or in a panel's document. */
export async function plantedIn(page: Page): Promise<string[]> {
  const look = () =>
    [...document.querySelectorAll('.planted, blink, [href^="javascript:" i], [src^="javascript:" i]')].map(
      ({ outerHTML }) => outerHTML,
    );
  return (await inEveryFrame(page, look)).flat();
}
