import { Check, ChevronDown, FilePlus2, FolderGit2, Pause, Play, RotateCcw, Square } from "lucide-preact";
import { useState } from "preact/hooks";
import { hasEmptyPrd, totalsOf } from "../../../domain/loop/present.ts";
import { isLive, type LoopActivity } from "../../../domain/loop/run/activity.ts";
import type { LoopSnapshot } from "../../../domain/loop/snapshot.ts";
import { lastName } from "../../../domain/text/lastName.ts";
import { formatCost } from "../../../domain/usage/format.ts";
import { Button } from "../../kit/Button.tsx";
import { loopStateWords } from "../../kit/loopWords.ts";
import { Menu } from "../../kit/Menu.tsx";
import { callHost, runCommand } from "../../state/commands.ts";
import { openLoop, runningLoops } from "../../state/loops.ts";
import { locale, t } from "../../state/translate.ts";
import { durationWords } from "./marks.tsx";
import { dialog, folder, snapshot } from "./state.ts";

function ProjectPicker() {
  const [menu, setMenu] = useState<{ anchor: Element; names: ReadonlyMap<string, string> } | null>(null);
  const current = snapshot.value?.root ?? folder.value;

  async function open(anchor: Element): Promise<void> {
    const projects = await callHost("projects", {}).catch(() => []);
    const roots = [...(current === null ? [] : [current]), ...runningLoops.peek().map(({ root }) => root)];
    const named = projects.map(({ path, name }) => [path, name] as const);
    setMenu({
      anchor,
      names: new Map([...roots.map((root) => [root, lastName(root)] as const), ...named]),
    });
  }

  const items = [...(menu?.names ?? [])].map(([path, label]) => ({
    label,
    icon: path === current ? Check : FolderGit2,
    run: () => openLoop(path),
  }));
  return (
    <>
      <Button
        label={t("Choose a project")}
        tone="plain"
        class="loop-project"
        aria-haspopup="menu"
        aria-expanded={menu !== null}
        onClick={(event) => (menu ? setMenu(null) : void open(event.currentTarget))}
      >
        <span class="truncate">{current === null ? t("Choose a project") : lastName(current)}</span>
        <ChevronDown size={14} aria-hidden="true" />
      </Button>
      {menu && items.length > 0 && (
        <Menu label={t("Project")} anchor={menu.anchor} items={items} onClose={() => setMenu(null)} />
      )}
    </>
  );
}

function Running({ activity }: { readonly activity: LoopActivity }) {
  const { state, caps, slicesTaken, spentUsd, startedAt, waitsUntil } = activity;
  const isHeld = state === "paused" || state === "pausing";
  const until =
    waitsUntil === null
      ? null
      : new Intl.DateTimeFormat(locale.value, { timeStyle: "short" }).format(waitsUntil);
  const facts = [
    until && t("until {time}", { time: until }),
    t("slice {taken} of {most}", { taken: slicesTaken, most: caps.slices }),
    spentUsd !== null &&
      t("{spent} of {most}", {
        spent: formatCost(spentUsd, locale.value),
        most: formatCost(caps.spendUsd, locale.value),
      }),
    durationWords(activity.updatedAt - startedAt),
  ];
  return (
    <>
      <p class="loop-state truncate" data-state={state}>
        <strong role="status">{loopStateWords(state)}</strong> {facts.filter(Boolean).join(" · ")}
      </p>
      <Button
        label={isHeld ? t("Let the loop go on") : t("Pause after this slice")}
        icon={isHeld ? Play : Pause}
        tone="plain"
        command={isHeld ? "loop continue" : "loop pause"}
        disabled={state === "stopping"}
      >
        {isHeld ? t("Continue") : t("Pause")}
      </Button>
      <Button
        label={t("Stop now. Resume finishes the slice")}
        icon={Square}
        tone="plain"
        command="loop stop"
        disabled={state === "stopping"}
      >
        {t("Stop")}
      </Button>
    </>
  );
}

export function show(which: "start" | "plan"): () => void {
  return () => {
    dialog.value = which;
  };
}

function AtRest({ snapshot }: { readonly snapshot: LoopSnapshot }) {
  const { loop, next, faults, prds } = snapshot;
  const { done, total } = totalsOf(snapshot);
  const isStuck = prds.some(({ criteria }) =>
    criteria.some(({ stage }) => /blocked|failed|unproven/.test(stage)),
  );
  const finished = total > 0 && done === total && !hasEmptyPrd(snapshot) ? t("All is done") : "";
  const words = next === null ? finished : t("Next is {slice}", { slice: next });
  return (
    <>
      <p class="loop-state truncate" data-state={loop}>
        {loop === "interrupted" ? <strong role="status">{t("interrupted")}</strong> : words}
      </p>
      <Button
        label={t("Plan a PRD")}
        icon={FilePlus2}
        command="plan"
        aria-haspopup="dialog"
        onClick={show("plan")}
      >
        {t("Plan")}
      </Button>
      {isStuck && loop === "idle" && (
        <Button
          label={t("Return the stuck slices to pending")}
          icon={RotateCcw}
          command="reset"
          onClick={() => void runCommand("loop ask", { folder: snapshot.root, action: "reset" })}
        >
          {t("Reset")}
        </Button>
      )}
      {loop === "interrupted" ? (
        <>
          <Button
            label={t("Abandon the slice's work, and keep it under a ref")}
            command="resume"
            input={{ discard: true }}
          >
            {t("Discard")}
          </Button>
          <Button label={t("Finish the interrupted slice")} icon={Play} tone="primary" command="resume">
            {t("Resume")}
          </Button>
        </>
      ) : (
        <Button
          label={t("Start the loop")}
          icon={Play}
          tone="primary"
          command="afk"
          aria-haspopup="dialog"
          disabled={next === null || faults.length > 0 || loop === "running"}
          onClick={show("start")}
        >
          {t("Start")}
        </Button>
      )}
    </>
  );
}

export function Toolbar() {
  const current = snapshot.value;
  const activity = current?.activity ?? null;
  return (
    <div class="loop-toolbar">
      <ProjectPicker />
      {activity !== null && isLive(activity) ? (
        <Running activity={activity} />
      ) : (
        current && <AtRest snapshot={current} />
      )}
    </div>
  );
}
