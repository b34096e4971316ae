import type { English } from "../../domain/language/catalog.ts";
import type { Values } from "../../domain/language/Translator.ts";
import { ageWords } from "../frame/sidebar/CardState.tsx";
import { t } from "../state/translate.ts";

/** `many` has `{count}` in it. */
export function countWords(count: number, one: English, many: English, values?: Values): string {
  return count === 1 ? t(one, values) : t(many, { ...values, count });
}

export function agoWords(moment: number): string {
  const age = ageWords(moment);
  return age === t("now") ? t("just now") : t("{age} ago", { age });
}
