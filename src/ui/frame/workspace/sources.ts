/** What a new workspace can be made from. */

import type { CommandInput } from "../../../domain/commands/table.ts";
import { branchFor } from "../../../domain/workspace/names.ts";
import { t } from "../../state/translate.ts";

export const SOURCES = ["name", "branch", "pr", "issue"] as const;

export type Source = (typeof SOURCES)[number];

export function wordsFor(source: Source, text: string) {
  switch (source) {
    case "name": {
      const hint =
        text === ""
          ? t("A new branch, cut from the fetched base.")
          : t("A new branch such as {branch}.", { branch: branchFor(text) });
      return { choice: t("New"), label: t("Name"), example: t("Fix the cart total"), hint };
    }
    case "branch":
      return {
        choice: t("Branch"),
        label: t("Branch"),
        example: "fix/login",
        hint: t("A local branch, or one on the remote."),
      };
    case "pr":
      return {
        choice: t("Pull request"),
        label: t("Number"),
        example: "128",
        hint: t("Through your gh. A fork's works too."),
      };
    case "issue":
      return {
        choice: t("Issue"),
        label: t("Issue"),
        example: t("ENG-12, #34 or an address"),
        hint: t("You read its text before any agent does."),
      };
  }
}

export function inputFor(source: Source, text: string): CommandInput<"workspace new"> | undefined {
  if (source !== "pr") {
    return text === "" ? undefined : { [source]: text };
  }
  const digits = /^(?:#|.*\/pull\/)?(\d+)(?:[/#?].*)?$/.exec(text)?.[1];
  return digits === undefined ? undefined : { pr: Number(digits) };
}
