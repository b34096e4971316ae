import type { GuestWord } from "../domain/panel/guestWords.ts";

type Place = "textContent" | "title" | "ariaLabel";

let translations: Readonly<Record<string, string>> = {};
const labelled: Array<{ element: HTMLElement; place: Place; english: GuestWord }> = [];

/** A document is drawn before the window has said which language it is in. */
export function label(element: HTMLElement, place: Place, english: GuestWord): void {
  labelled.push({ element, place, english });
  element[place] = translations[english] ?? english;
}

export function relabel(words: Readonly<Record<string, string>>): void {
  translations = words;
  for (const { element, place, english } of labelled) {
    element[place] = translations[english] ?? english;
  }
}
