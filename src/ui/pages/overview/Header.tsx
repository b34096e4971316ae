import "./Header.css";
import { ChevronDown, PanelRight } from "lucide-preact";
import { needsYou, type State } from "../../../domain/status/status.ts";
import { filterItems } from "../../frame/project/ProjectBar.tsx";
import { Button } from "../../kit/Button.tsx";
import { Menu } from "../../kit/Menu.tsx";
import { useMenu } from "../../kit/useMenu.ts";
import { cards } from "../../state/sessions.ts";
import { openProjects, projectFilter } from "../../state/surroundings.ts";
import { t } from "../../state/translate.ts";
import { isInFilter, isSideShown, tileCards } from "./state.ts";
import { Totals } from "./Totals.tsx";

function ProjectChoice() {
  const { anchor, opener, closeMenu } = useMenu();
  const filtered = openProjects.value.get(projectFilter.value ?? "");

  return (
    <>
      <Button class="overview-project" label={t("Filter by project")} command="project filter" {...opener}>
        <span class="truncate" data-filtered={filtered !== undefined}>
          {filtered ?? t("All projects")}
        </span>
        <ChevronDown size={12} aria-hidden="true" />
      </Button>
      {anchor && <Menu anchor={anchor} label={t("Projects")} items={filterItems()} onClose={closeMenu} />}
    </>
  );
}

function Counts() {
  const count = (state: State) => tileCards.value.filter(({ status }) => status.state === state).length;
  const waiting = [
    { state: "question", words: "{count} blocked" },
    { state: "error", words: "{count} failed" },
    { state: "done", words: "{count} unread" },
  ] as const;
  const needing = waiting.filter(({ state }) => count(state) > 0);
  const elsewhere = cards.value.filter(({ id, status }) => needsYou(status.state) && !isInFilter(id)).length;

  return (
    <div class="overview-counts">
      <span data-state={count("working") > 0 ? "working" : "idle"}>
        {t("{count} of {all} busy", { count: count("working"), all: tileCards.value.length })}
      </span>
      {needing.length === 0 ? (
        <span data-state="idle">{t("none blocked")}</span>
      ) : (
        <Button label={t("Go to the next that needs you")} command="overview next">
          {needing.map(({ state, words }) => (
            <span key={state} data-state={state}>
              {t(words, { count: count(state) })}
            </span>
          ))}
        </Button>
      )}
      {elsewhere > 0 && (
        <Button class="overview-elsewhere" label={t("Show all projects")} command="project filter">
          <span data-state="question">{t("{count} more in other projects", { count: elsewhere })}</span>
        </Button>
      )}
    </div>
  );
}

export function Header() {
  return (
    <section class="overview-header" aria-label={t("Totals")}>
      <div class="overview-bar">
        <Counts />
        <p id="tile-keys" class="overview-keys">
          {t("Space opens · Enter visits · type to reply")}
        </p>
        <ProjectChoice />
        <Button
          label={t("Side column")}
          icon={PanelRight}
          command="overview side"
          aria-pressed={isSideShown.value}
        />
      </div>
      <Totals />
    </section>
  );
}
