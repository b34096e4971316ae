import "./workspace.css";
import {
  Archive,
  Bot,
  CircleStop,
  Ellipsis,
  FolderGit2,
  GitMerge,
  GitPullRequestArrow,
  Info,
  SquareTerminal,
} from "lucide-preact";
import { baseName, type RunScript, type Workspace } from "../../../domain/workspace/workspace.ts";
import { Button } from "../../kit/Button.tsx";
import { Menu, type MenuItem } from "../../kit/Menu.tsx";
import { useMenu } from "../../kit/useMenu.ts";
import { runCommand } from "../../state/commands.ts";
import { chordFor } from "../../state/keyboard.ts";
import { t, tReceived } from "../../state/translate.ts";
import { cardsIn } from "../../state/workspaces.ts";
import { scriptIcon } from "./scriptIcons.ts";
import { openDialog } from "./state.ts";
import { Behind, Clashes } from "./Warnings.tsx";

function scriptItem({ id }: Workspace, { name, icon, isDefault, session }: RunScript): MenuItem {
  const input = { workspace: id, script: name };
  if (session !== null) {
    return {
      label: t("Stop {name}", { name }),
      icon: CircleStop,
      run: () => void runCommand("workspace stop", input),
    };
  }
  return {
    label: t("Run {name}", { name }),
    icon: scriptIcon(icon),
    chord: isDefault ? chordFor("workspace run") : undefined,
    run: () => void runCommand("workspace run", input),
  };
}

function menuItems(workspace: Workspace): MenuItem[] {
  const input = { workspace: workspace.id };
  const base = baseName(workspace.base);
  const work: MenuItem[] = [
    {
      label: t("New agent"),
      icon: Bot,
      run: () => void runCommand("workspace open", { ...input, agent: "default" }),
    },
    { label: t("New shell"), icon: SquareTerminal, run: () => void runCommand("workspace open", input) },
    ...workspace.scripts.map((script) => scriptItem(workspace, script)),
    {
      label: t("Update from {base}", { base }),
      icon: GitMerge,
      run: () => void runCommand("workspace update", input),
    },
    {
      label: t("Rebase onto {base}", { base }),
      icon: GitPullRequestArrow,
      run: () => void runCommand("workspace update", { ...input, rebase: true }),
    },
  ];
  return [
    ...(workspace.isMissing ? [] : work),
    { label: t("Details…"), icon: Info, run: () => void runCommand("workspace details", input) },
    {
      label: t("Archive…"),
      icon: Archive,
      run() {
        openDialog.value = { kind: "archive", id: workspace.id };
      },
    },
  ];
}

/** The one thing about it that is most worth saying. */
function remarkOn({ busy, isMissing, stopped, setup, hasBrief, needsTrust }: Workspace) {
  const doing = {
    creating: t("Creating…"),
    archiving: t("Archiving…"),
    restoring: t("Restoring…"),
    updating: t("Updating…"),
  };
  const remarks = [
    busy !== null && { tone: "quiet", text: doing[busy] },
    isMissing && { tone: "danger", text: t("Its folder is missing") },
    stopped !== null && {
      tone: "danger",
      text: stopped.method === "merge" ? t("Merge stopped") : t("Rebase stopped"),
    },
    setup === "failed" && { tone: "danger", text: t("Setup failed") },
    hasBrief && { tone: "accent", text: t("Read the first brief") },
    needsTrust && { tone: "accent", text: t("Review its scripts") },
    setup === "running" && { tone: "quiet", text: t("Setting up…") },
    setup === "due" && { tone: "quiet", text: t("Setup is due") },
  ];
  return remarks.find((remark) => remark !== false);
}

/** Above a workspace's cards. One that has none says here what they would. */
export function Heading({ workspace, depth }: { readonly workspace: Workspace; readonly depth: number }) {
  const { anchor, opener, closeMenu } = useMenu();
  const { id, name } = workspace;
  const input = { workspace: id };
  const script = workspace.scripts.find(({ isDefault }) => isDefault);
  const remark = remarkOn(workspace);
  const isBare = cardsIn(workspace).length === 0;

  return (
    <li class="workspace" data-workspace={id} data-nested={depth > 0}>
      <div class="workspace-row">
        <Button
          class="workspace-name"
          label={t("Details of {name}", { name })}
          icon={FolderGit2}
          command="workspace details"
          input={input}
          aria-haspopup="dialog"
        >
          <span class="truncate">{name}</span>
        </Button>
        {isBare && <Behind workspace={workspace} />}
        {script?.session === null && (
          <Button
            label={t("Run {name}", { name: script.name })}
            icon={scriptIcon(script.icon)}
            command="workspace run"
            input={input}
          />
        )}
        {script?.session && (
          <Button
            class="workspace-running"
            label={t("Stop {name}", { name: script.name })}
            icon={CircleStop}
            command="workspace stop"
            input={{ ...input, script: script.name }}
          />
        )}
        <Button label={t("Actions for {name}", { name })} icon={Ellipsis} {...opener} />
      </div>
      {remark && (
        <button
          type="button"
          class="workspace-remark truncate"
          data-tone={remark.tone}
          onClick={() => void runCommand("workspace details", input)}
        >
          {tReceived(remark.text)}
        </button>
      )}
      {isBare && <Clashes workspace={workspace} />}
      {anchor && (
        <Menu
          anchor={anchor}
          label={t("Actions for {name}", { name })}
          items={menuItems(workspace)}
          onClose={closeMenu}
        />
      )}
    </li>
  );
}
