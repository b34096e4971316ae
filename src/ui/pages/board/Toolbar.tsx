import {
  Check,
  ChevronDown,
  FolderGit2,
  KeyRound,
  Plus,
  RefreshCw,
  Search,
  TriangleAlert,
} from "lucide-preact";
import { type Trouble, troublesOf } from "../../../domain/board/printed.ts";
import { Banner } from "../../kit/Banner.tsx";
import { Button } from "../../kit/Button.tsx";
import { Menu } from "../../kit/Menu.tsx";
import { Prose } from "../../kit/Prose.tsx";
import { useMenu } from "../../kit/useMenu.ts";
import { agoWords } from "../../kit/words.ts";
import { t } from "../../state/translate.ts";
import { filter } from "./choices.ts";
import { backlog, chosenId, projectName } from "./state.ts";

function ProjectFilter() {
  const { anchor, opener, closeMenu } = useMenu();
  const { project } = filter.value;
  const choices = [{ name: t("All projects"), path: undefined }, ...(backlog.value?.projects ?? [])];
  const items = choices.map(({ name, path }) => ({
    label: name,
    icon: path === (project ?? undefined) ? Check : FolderGit2,
    run() {
      filter.value = { ...filter.peek(), project: path };
    },
  }));

  return (
    <>
      <Button
        label={t("Filter by project")}
        tone="plain"
        class="board-project-filter"
        command="board filter"
        input={project ? { project: projectName(project) } : {}}
        {...opener}
      >
        <span class="truncate">{project ? projectName(project) : t("All projects")}</span>
        <ChevronDown size={14} aria-hidden="true" />
      </Button>
      {anchor && <Menu label={t("Project")} anchor={anchor} items={items} onClose={closeMenu} />}
    </>
  );
}

export function search(words: string): void {
  chosenId.value = null;
  filter.value = { ...filter.peek(), search: words };
}

function oldestFetch(sources: Trouble["sources"]): number | undefined {
  const times = sources.flatMap(({ fetchedAt }) => fetchedAt ?? []);
  return times.length === 0 ? undefined : Math.min(...times);
}

function Freshness() {
  const { sources = [], isRefreshing = true } = backlog.value ?? {};
  const fetchedAt = oldestFetch(sources);
  const age = fetchedAt === undefined ? "" : t("synced {age}", { age: agoWords(fetchedAt) });
  return <span class="board-freshness truncate">{isRefreshing ? t("syncing…") : age}</span>;
}

export function Toolbar() {
  const linear = backlog.value?.linear;
  const linearLabel = linear?.connected
    ? t("Linear: {organization}", { organization: linear.organization ?? "" })
    : t("Connect Linear");
  return (
    <div class="board-toolbar">
      <ProjectFilter />
      <label class="field search-field board-search">
        <Search size={14} aria-hidden="true" />
        <input
          type="search"
          aria-label={t("Search the board")}
          placeholder={t("Search")}
          value={filter.value.search ?? ""}
          onInput={(event) => search(event.currentTarget.value)}
        />
      </label>
      <Freshness />
      <Button
        label={t("Ask the trackers again")}
        icon={RefreshCw}
        command="board refresh"
        disabled={backlog.value?.isRefreshing ?? true}
      />
      <Button label={linearLabel} icon={KeyRound} command="linear connect" aria-haspopup="dialog">
        Linear
      </Button>
      <Button
        label={t("New workspace")}
        icon={Plus}
        tone="plain"
        class="board-new"
        command="workspace create"
      >
        <span>{t("New workspace")}</span>
      </Button>
    </div>
  );
}

function TroubleBanner({ trouble: { subject, message, sources } }: { readonly trouble: Trouble }) {
  const fetchedAt = oldestFetch(sources.filter(({ problem }) => problem !== null));
  const needsKey = sources[0]?.tracker === "linear" && /connect/i.test(message);
  const action = needsKey ? (
    <Button label={t("Connect")} command="linear connect" />
  ) : (
    <Button label={t("Try again")} command="board refresh" disabled={backlog.value?.isRefreshing ?? false} />
  );
  return (
    <Banner icon={TriangleAlert} tone="error" actions={action}>
      {subject && <strong>{subject} </strong>}
      <Prose text={message} />{" "}
      {fetchedAt !== undefined && t("Its last list is shown (synced {age}).", { age: agoWords(fetchedAt) })}
    </Banner>
  );
}

export function Troubles() {
  const troubles = backlog.value === null ? [] : troublesOf(backlog.value);
  return (
    <div class="board-troubles">
      {troubles.map((trouble) => (
        <TroubleBanner key={trouble.subject + trouble.message} trouble={trouble} />
      ))}
    </div>
  );
}
