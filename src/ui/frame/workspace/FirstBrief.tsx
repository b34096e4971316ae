import { useEffect, useState } from "preact/hooks";
import type { Workspace, WorkspaceId } from "../../../domain/workspace/workspace.ts";
import { Button } from "../../kit/Button.tsx";
import { callHost } from "../../state/commands.ts";
import { t } from "../../state/translate.ts";
import { AgentChoice } from "./AgentChoice.tsx";
import { Problem } from "./Problem.tsx";
import { Section } from "./Section.tsx";
import { closeDialog } from "./state.ts";
import { useAttempt } from "./useAttempt.ts";

/** Edits outlast the dialog. */
const drafts = new Map<WorkspaceId, string>();

export function FirstBrief({ workspace: { id, needsTrust } }: { readonly workspace: Workspace }) {
  const [brief, setBrief] = useState(drafts.get(id) ?? null);
  const [agent, setAgent] = useState<string | null>(null);
  const { isBusy, problem, attempt } = useAttempt();
  useEffect(() => {
    if (brief === null) {
      attempt(async () => setBrief((await callHost("workspace brief", { workspace: id })).brief));
    }
  }, []);

  const input = { workspace: id, ...(agent && { agent }) };
  async function send(): Promise<void> {
    await callHost("workspace send", { ...input, brief: brief ?? "" });
    drafts.delete(id);
    if (!needsTrust) {
      closeDialog();
    }
  }

  const discard = { workspace: id, brief: true };
  return (
    <Section title={t("First brief")}>
      <p class="workspace-hint">
        {t("Someone else may have written this. Read all of it before you send it.")}
      </p>
      <textarea
        class="field workspace-brief"
        aria-label={t("First brief")}
        placeholder={brief === null ? t("Loading…") : undefined}
        value={brief ?? ""}
        onInput={({ currentTarget: { value } }) => {
          drafts.set(id, value);
          setBrief(value);
        }}
      />
      <div class="workspace-buttons">
        <Button
          class="workspace-aside"
          label={t("Discard")}
          command="workspace dismiss"
          input={discard}
          onClick={() => attempt(() => callHost("workspace dismiss", discard))}
        />
        <AgentChoice value={agent} onChange={setAgent} />
        <Button
          label={t("Send")}
          tone="primary"
          command="workspace send"
          input={input}
          disabled={isBusy || !brief?.trim()}
          onClick={() => attempt(send)}
        />
      </div>
      <Problem text={problem} />
    </Section>
  );
}
