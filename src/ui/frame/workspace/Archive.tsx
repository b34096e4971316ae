import { useState } from "preact/hooks";
import { lastName } from "../../../domain/text/lastName.ts";
import type { Workspace } from "../../../domain/workspace/workspace.ts";
import { Button } from "../../kit/Button.tsx";
import { Dialog } from "../../kit/Dialog.tsx";
import { callHost, runCommand } from "../../state/commands.ts";
import { locale, t } from "../../state/translate.ts";
import { cardsIn, workspaces } from "../../state/workspaces.ts";
import { Problem } from "./Problem.tsx";
import { closeDialog, openDialog } from "./state.ts";
import { useAttempt } from "./useAttempt.ts";

export function ConfirmArchive({ workspace }: { readonly workspace: Workspace }) {
  const input = { workspace: workspace.id };
  const names = cardsIn(workspace).map(({ name }) => name);

  function archive(): void {
    closeDialog();
    void runCommand("workspace archive", input);
  }

  const actions = (
    <>
      <Button label={t("Cancel")} onClick={closeDialog} />
      <Button
        label={t("Archive it")}
        tone="primary"
        autofocus
        command="workspace archive"
        input={input}
        onClick={archive}
      />
    </>
  );
  return (
    <Dialog
      title={t("Archive {name}?", { name: workspace.name })}
      class="workspace-dialog"
      actions={actions}
      onClose={closeDialog}
    >
      <p class="workspace-quiet">
        {t(
          "Every file is saved first, committed or not, and comes back when you restore it. Only caches such as node_modules are deleted.",
        )}
      </p>
      {names.length > 0 && <p>{t("These sessions will close: {names}.", { names: names.join(", ") })}</p>}
    </Dialog>
  );
}

function ArchivedRow({
  workspace: { id, name, project, branch, archivedAt },
}: {
  readonly workspace: Workspace;
}) {
  const [isAsking, setAsking] = useState(false);
  const { isBusy, problem, attempt } = useAttempt();
  const input = { workspace: id };
  const day = new Date(archivedAt ?? 0).toLocaleDateString(locale.value, { month: "short", day: "numeric" });

  async function restore(): Promise<void> {
    await callHost("workspace restore", input);
    openDialog.value = { kind: "details", id };
  }

  return (
    <li>
      <div class="workspace-archived-name">
        <span class="truncate">{name}</span>
        <span class="workspace-hint truncate">
          {isAsking ? t("Its uncommitted work goes for good.") : `${lastName(project)} · ${branch} · ${day}`}
        </span>
      </div>
      <Button
        class={isAsking ? "workspace-danger" : ""}
        label={isAsking ? t("Delete for good") : t("Delete…")}
        command="workspace remove"
        input={input}
        // The second half of a double click is no answer.
        onClick={({ detail }) =>
          isAsking && detail < 2 ? attempt(() => callHost("workspace remove", input)) : setAsking(true)
        }
      />
      {isAsking ? (
        <Button label={t("Keep")} tone="plain" onClick={() => setAsking(false)} />
      ) : (
        <Button
          label={isBusy ? t("Restoring…") : t("Restore")}
          tone="plain"
          command="workspace restore"
          input={input}
          onClick={() => attempt(restore)}
        />
      )}
      <Problem text={problem} />
    </li>
  );
}

export function ArchivedList() {
  const archived = workspaces.value.filter(({ archivedAt }) => archivedAt !== null);
  const latestFirst = archived.toSorted((one, other) => (other.archivedAt ?? 0) - (one.archivedAt ?? 0));
  return (
    <Dialog
      title={t("Archived workspaces")}
      class="workspace-dialog"
      actions={<Button label={t("Close")} autofocus onClick={closeDialog} />}
      onClose={closeDialog}
    >
      {archived.length === 0 ? (
        <p class="workspace-quiet">
          {t("None yet. Archive a workspace from its menu, and it waits here with all of its files.")}
        </p>
      ) : (
        <ul class="workspace-archived">
          {latestFirst.map((workspace) => (
            <ArchivedRow key={workspace.id} workspace={workspace} />
          ))}
        </ul>
      )}
    </Dialog>
  );
}
