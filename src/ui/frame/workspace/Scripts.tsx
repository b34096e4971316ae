import { useEffect, useState } from "preact/hooks";
import { runnableParts } from "../../../domain/workspace/present.ts";
import type { ShownSettings } from "../../../domain/workspace/settings.ts";
import type { Workspace } from "../../../domain/workspace/workspace.ts";
import { Button } from "../../kit/Button.tsx";
import { callHost } from "../../state/commands.ts";
import { t, tReceived } from "../../state/translate.ts";
import { Problem } from "./Problem.tsx";
import { Section } from "./Section.tsx";
import { closeDialog } from "./state.ts";
import { useAttempt } from "./useAttempt.ts";

/** What is trusted is what was shown: the host refuses the fingerprint of an older file. */
export function Scripts({ workspace }: { readonly workspace: Workspace }) {
  const { id, setup, fork } = workspace;
  const [settings, setSettings] = useState<ShownSettings | null>(null);
  const { isBusy, problem, attempt } = useAttempt();
  const read = async () => setSettings(await callHost("workspace settings", { workspace: id }));
  useEffect(() => attempt(read), [workspace.needsTrust]);

  if (settings === null || settings.fingerprint === null) {
    return <Problem text={problem} />;
  }

  const trust = { workspace: id, fingerprint: settings.fingerprint };
  const setUp = { workspace: id, force: true };
  const parts = (
    <dl class="workspace-scripts">
      {runnableParts(settings).map(([label, text]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
  const setupWords = {
    none: "",
    due: t("Setup is due."),
    running: t("Setup is running."),
    done: t("Setup is done."),
    failed: t("Setup failed."),
  };

  return (
    <Section title={t("Scripts")}>
      {settings.isTrusted ? (
        <details>
          <summary class="workspace-quiet">
            {t("{file} is trusted.", { file: settings.file ?? "" })} {setupWords[setup]}
          </summary>
          {parts}
        </details>
      ) : (
        <>
          <p class="workspace-hint">
            {t("From {file}. They run with your rights, and only once you trust them.", {
              file: settings.file ?? "",
            })}{" "}
            {fork !== null && t("This is a fork's code, and so is whatever they install or start.")}
          </p>
          {parts}
        </>
      )}
      {settings.warnings.map((warning) => (
        <p key={warning} class="workspace-hint">
          {tReceived(warning)}
        </p>
      ))}
      {!settings.isTrusted && (
        <div class="workspace-buttons">
          <Button
            label={setup === "none" ? t("Trust") : t("Trust and set up")}
            tone={workspace.hasBrief ? "plain" : "primary"}
            command="workspace trust"
            input={trust}
            disabled={isBusy}
            onClick={() => attempt(() => callHost("workspace trust", trust).finally(read))}
          />
        </div>
      )}
      {settings.isTrusted && (setup === "due" || setup === "failed") && (
        <div class="workspace-buttons">
          <Button
            label={t("Run setup")}
            tone="plain"
            command="workspace setup"
            input={setUp}
            onClick={() => attempt(() => callHost("workspace setup", setUp).then(closeDialog))}
          />
        </div>
      )}
      <Problem text={problem} />
    </Section>
  );
}
