import { useEffect, useState } from "preact/hooks";
import { someOf } from "../../../domain/workspace/names.ts";
import { baseName, type Workspace, WorkspaceStatus } from "../../../domain/workspace/workspace.ts";
import { Button } from "../../kit/Button.tsx";
import { Dialog } from "../../kit/Dialog.tsx";
import { callHost } from "../../state/commands.ts";
import { t, tReceived } from "../../state/translate.ts";
import { FirstBrief } from "./FirstBrief.tsx";
import { Problem } from "./Problem.tsx";
import { Scripts } from "./Scripts.tsx";
import { Section } from "./Section.tsx";
import { closeDialog, openDialog } from "./state.ts";
import { useAttempt } from "./useAttempt.ts";

const MOST_FILES = 40;

interface Props {
  readonly workspace: Workspace;
}

function columnName(status: WorkspaceStatus): string {
  return {
    backlog: t("Backlog"),
    "in-progress": t("In progress"),
    "in-review": t("In review"),
    done: t("Done"),
    canceled: t("Canceled"),
  }[status];
}

function Facts({ workspace }: Props) {
  const { id, branch, port, base, status, behind, stopped } = workspace;
  const [typed, setTyped] = useState<string | null>(null);
  const [said, setSaid] = useState("");
  const { isBusy, problem, attempt } = useAttempt();

  function changeBase(): void {
    if (typed?.trim() && typed.trim() !== baseName(base)) {
      attempt(() => callHost("workspace base", { workspace: id, base: typed }).then(() => setTyped(null)));
    }
  }

  function updateButton(label: string, rebase: boolean) {
    const input = { workspace: id, ...(rebase && { rebase }) };
    const update = async () => setSaid((await callHost("workspace update", input)).notices.join(" "));
    return (
      <Button
        label={label}
        tone="plain"
        command="workspace update"
        input={input}
        disabled={isBusy || stopped !== null}
        onClick={() => attempt(update)}
      />
    );
  }

  const distance =
    behind === null ? "" : behind === 0 ? t("Up to date") : t("{count} behind", { count: behind });
  return (
    <>
      <div class="workspace-form">
        <span>{t("Branch")}</span>
        <span class="workspace-value">
          <code class="truncate">{branch}</code>
          <span class="workspace-quiet">{t("port {port}", { port })}</span>
        </span>
        <label for="workspace-compared">{t("Base")}</label>
        <span class="workspace-value">
          <input
            id="workspace-compared"
            class="field"
            autocomplete="off"
            spellcheck={false}
            value={typed ?? baseName(base)}
            onInput={(event) => setTyped(event.currentTarget.value)}
            onChange={changeBase}
          />
          <span class="workspace-quiet" role="status">
            {workspace.busy === "updating" ? t("Updating…") : distance}
          </span>
          {updateButton(t("Update"), false)}
          {updateButton(t("Rebase"), true)}
        </span>
        <label for="workspace-column">{t("Column")}</label>
        <select
          id="workspace-column"
          class="field"
          value={status}
          onChange={({ currentTarget: { value } }) =>
            attempt(() => callHost("workspace move", { workspace: id, status: value as WorkspaceStatus }))
          }
        >
          {WorkspaceStatus.literals.map((option) => (
            <option key={option} value={option}>
              {columnName(option)}
            </option>
          ))}
        </select>
      </div>
      {said && <p class="workspace-hint">{said}</p>}
      <Problem text={problem} />
    </>
  );
}

function Stopped({ workspace: { id, stopped } }: Props) {
  const { isBusy, problem, attempt } = useAttempt();
  if (stopped === null) {
    return null;
  }
  const abort = { workspace: id, abort: true };
  return (
    <Section title={stopped.method === "merge" ? t("The merge has stopped") : t("The rebase has stopped")}>
      <p class="workspace-files">
        {someOf(stopped.files, MOST_FILES) || t("Nothing is in conflict now. Continue it in a terminal.")}
      </p>
      <div class="workspace-buttons">
        <Button
          label={t("Abort")}
          command="workspace update"
          input={abort}
          disabled={isBusy}
          onClick={() => attempt(() => callHost("workspace update", abort))}
        />
        <Button
          label={t("Hand to the agent")}
          tone="primary"
          command="workspace resolve"
          input={{ workspace: id }}
          disabled={isBusy}
          onClick={() => attempt(() => callHost("workspace resolve", { workspace: id }).then(closeDialog))}
        />
      </div>
      <Problem text={problem} />
    </Section>
  );
}

export function Details({ workspace }: Props) {
  const { id, notices, clashes, isMissing } = workspace;
  const { problem, attempt } = useAttempt();
  const input = { workspace: id };
  // The answer comes through the topic.
  useEffect(() => void callHost("workspace show", input).catch(() => {}), []);

  const actions = (
    <>
      <Button
        class="workspace-aside"
        label={t("Archive…")}
        command="workspace archive"
        input={input}
        onClick={() => {
          openDialog.value = { kind: "archive", id };
        }}
      />
      {isMissing ? (
        <Button
          label={t("Restore")}
          tone="plain"
          command="workspace restore"
          input={input}
          onClick={() => attempt(() => callHost("workspace restore", input))}
        />
      ) : (
        <Button
          label={t("Open a shell")}
          command="workspace open"
          input={input}
          onClick={() => attempt(() => callHost("workspace open", input).then(closeDialog))}
        />
      )}
      <Button label={t("Close")} tone="plain" autofocus onClick={closeDialog} />
    </>
  );

  return (
    <Dialog
      title={workspace.name}
      class="workspace-dialog workspace-details"
      actions={actions}
      onClose={closeDialog}
    >
      <div class="workspace-scroll">
        <Stopped workspace={workspace} />
        {workspace.hasBrief && <FirstBrief workspace={workspace} />}
        {isMissing ? (
          <Problem text={t("Its folder has been removed. Restore it from its branch, or archive it.")} />
        ) : (
          <Facts workspace={workspace} />
        )}
        {notices.length > 0 && (
          <ul class="workspace-notices workspace-hint">
            {notices.map((notice) => (
              <li key={notice}>{tReceived(notice)}</li>
            ))}
          </ul>
        )}
        {clashes.map((clash) => (
          <Section key={clash.id} title={t("Would conflict with {name}", { name: clash.name })}>
            <p class="workspace-files">{someOf(clash.files, MOST_FILES)}</p>
          </Section>
        ))}
        {!isMissing && <Scripts workspace={workspace} />}
      </div>
      <Problem text={problem} />
    </Dialog>
  );
}
