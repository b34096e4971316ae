import "./project.css";
import { Check, ChevronDown, Folder, Folders, ListTree } from "lucide-preact";
import { Button } from "../../kit/Button.tsx";
import { Menu, type MenuItem } from "../../kit/Menu.tsx";
import { useMenu } from "../../kit/useMenu.ts";
import { runCommand } from "../../state/commands.ts";
import { cards } from "../../state/sessions.ts";
import { settings } from "../../state/settings.ts";
import { openProjects, projectFilter, projectOf } from "../../state/surroundings.ts";
import { t } from "../../state/translate.ts";

export function filterItems(): MenuItem[] {
  const all: MenuItem = {
    label: t("All projects"),
    icon: projectFilter.value === null ? Check : Folders,
    detail: String(cards.value.length),
    run: () => void runCommand("project filter", {}),
  };
  const each = [...openProjects.value].map(
    ([project, name]): MenuItem => ({
      label: name,
      icon: projectFilter.value === project ? Check : Folder,
      detail: String(cards.value.filter(({ id }) => projectOf(id) === project).length),
      run: () => void runCommand("project filter", { project }),
    }),
  );
  return [all, ...each];
}

/** Above the cards, once they are of more than one project. */
export function ProjectBar({ hiddenCount }: { readonly hiddenCount: number }) {
  const { anchor, opener, closeMenu } = useMenu();
  const filtered = openProjects.value.get(projectFilter.value ?? "");
  const isGrouped = settings.value.sidebar.groupByProject;
  if (openProjects.value.size < 2 && filtered === undefined) {
    return null;
  }

  const name = filtered ?? t("All projects");
  return (
    <div class="project-bar" data-filtered={filtered !== undefined}>
      <Button class="project-choice" label={t("Filter by project")} command="project filter" {...opener}>
        <span class="truncate">
          {hiddenCount > 0 ? t("{name} · {count} hidden", { name, count: hiddenCount }) : name}
        </span>
        <ChevronDown size={12} aria-hidden="true" />
      </Button>
      <Button
        label={t("Group by project")}
        icon={ListTree}
        command="project group"
        aria-pressed={isGrouped}
      />
      {anchor && (
        <Menu
          anchor={anchor}
          label={t("Projects")}
          items={filterItems()}
          note={t("A session that needs you always shows.")}
          onClose={closeMenu}
        />
      )}
    </div>
  );
}
