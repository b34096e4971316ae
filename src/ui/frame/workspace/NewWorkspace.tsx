import { useEffect, useRef, useState } from "preact/hooks";
import type { CommandInput } from "../../../domain/commands/table.ts";
import type { Project } from "../../../domain/project/project.ts";
import { Button } from "../../kit/Button.tsx";
import { Dialog } from "../../kit/Dialog.tsx";
import { callHost, describeFailure, runCommand } from "../../state/commands.ts";
import { activeSessionId } from "../../state/sessions.ts";
import { projectOf } from "../../state/surroundings.ts";
import { showToast } from "../../state/toasts.ts";
import { t } from "../../state/translate.ts";
import { workspaces } from "../../state/workspaces.ts";
import { AgentChoice } from "./AgentChoice.tsx";
import { Problem } from "./Problem.tsx";
import { inputFor, SOURCES, type Source, wordsFor } from "./sources.ts";
import { closeDialog, openDialog, toastReady } from "./state.ts";
import { useAttempt } from "./useAttempt.ts";

function shownProject(): string | null {
  const session = activeSessionId.peek();
  return session === null ? null : projectOf(session);
}

async function create(request: CommandInput<"workspace new">, agent: string | null): Promise<void> {
  const shown = openDialog.peek();
  const made = await callHost("workspace new", request).catch((failure) => {
    if (openDialog.peek() !== shown) {
      showToast({ tone: "error", message: describeFailure(failure) });
    }
    throw failure;
  });
  const { id, hasBrief, needsTrust } = made;
  // Someone who closed the dialog has gone on to something else, and keeps the keyboard.
  const isAwaited = openDialog.peek() === shown;
  if (isAwaited && !hasBrief) {
    await runCommand("workspace open", { workspace: id, ...(agent && { agent }) });
  }
  if (isAwaited && (hasBrief || needsTrust)) {
    openDialog.value = { kind: "details", id };
    return;
  }
  if (isAwaited) {
    closeDialog();
  }
  toastReady(made);
}

export function NewWorkspace() {
  const [projects, setProjects] = useState<ReadonlyArray<Project> | null>(null);
  const [trouble, setTrouble] = useState<string | null>(null);
  const [chosen, setChosen] = useState(shownProject);
  const [source, setSource] = useState<Source>("name");
  const [text, setText] = useState("");
  const [base, setBase] = useState("");
  const [agent, setAgent] = useState<string | null>(null);
  const { isBusy, problem, attempt } = useAttempt();
  const field = useRef<HTMLInputElement>(null);
  useEffect(
    () => void callHost("projects", {}).then(setProjects, (failure) => setTrouble(describeFailure(failure))),
    [],
  );

  const project = chosen ?? projects?.[0]?.path;
  const words = wordsFor(source, text.trim());
  const given = inputFor(source, text.trim());
  const input =
    given && project !== undefined
      ? { ...given, project, ...(base.trim() && { base: base.trim() }) }
      : undefined;

  const submit = () => input && attempt(() => create(input, agent));
  const actions = (
    <>
      {workspaces.value.some(({ archivedAt }) => archivedAt !== null) && (
        <Button class="workspace-aside" label={t("Archived…")} command="workspace archived" />
      )}
      <Button label={isBusy ? t("Hide") : t("Cancel")} onClick={closeDialog} />
      <Button
        label={isBusy ? t("Creating…") : t("Create")}
        tone="primary"
        command="workspace new"
        input={input ?? {}}
        disabled={!input || isBusy}
        onClick={submit}
      />
    </>
  );

  return (
    <Dialog title={t("New workspace")} class="workspace-dialog" actions={actions} onClose={closeDialog}>
      {projects?.length === 0 ? (
        <p class="workspace-quiet">
          {t("Ember knows no repository yet. Go to one in a session, or run `ember project add`.")}
        </p>
      ) : (
        <form
          class="workspace-form"
          onSubmit={(event) => {
            event.preventDefault();
            submit();
          }}
        >
          <span id="workspace-from">{t("From")}</span>
          <div class="choices" role="radiogroup" aria-labelledby="workspace-from">
            {SOURCES.map((option) => (
              <label key={option} onPointerUp={() => setTimeout(() => field.current?.focus())}>
                <input
                  class="covering-radio"
                  type="radio"
                  name="workspace-source"
                  checked={option === source}
                  onChange={() => setSource(option)}
                />
                {wordsFor(option, "").choice}
              </label>
            ))}
          </div>
          <label for="workspace-text">{words.label}</label>
          <input
            ref={field}
            id="workspace-text"
            class="field"
            autofocus
            autocomplete="off"
            spellcheck={false}
            placeholder={words.example}
            aria-describedby="workspace-hint"
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <p id="workspace-hint" class="workspace-hint truncate">
            {words.hint}
          </p>
          <label for="workspace-project">{t("Project")}</label>
          <select
            id="workspace-project"
            class="field"
            value={project}
            onChange={(event) => setChosen(event.currentTarget.value)}
          >
            {projects?.map(({ path, name }) => (
              <option key={path} value={path}>
                {name}
              </option>
            ))}
          </select>
          <label for="workspace-base">{t("Base")}</label>
          <input
            id="workspace-base"
            class="field"
            autocomplete="off"
            spellcheck={false}
            placeholder={source === "pr" ? t("The pull request's own") : t("The default branch")}
            value={base}
            onInput={(event) => setBase(event.currentTarget.value)}
          />
          {(source === "name" || source === "branch") && (
            <>
              <label for="workspace-agent">{t("Start")}</label>
              <AgentChoice id="workspace-agent" offersShell value={agent} onChange={setAgent} />
            </>
          )}
          <button type="submit" hidden />
        </form>
      )}
      <Problem text={problem ?? trouble} />
    </Dialog>
  );
}
