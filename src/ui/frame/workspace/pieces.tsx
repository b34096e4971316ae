import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { callHost } from "../../state/commands.ts";
import { settings } from "../../state/settings.ts";
import { t, tReceived } from "../../state/translate.ts";

export function Problem({ text }: { readonly text: string | null }) {
  return text === null ? null : (
    <p class="workspace-problem" role="alert">
      {tReceived(text)}
    </p>
  );
}

export function Section({
  title,
  children,
}: {
  readonly title: string;
  readonly children: ComponentChildren;
}) {
  return (
    <section class="workspace-section">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

interface AgentChoiceProps {
  /** An agent's id, or empty for none. */
  readonly value: string | null;
  readonly offersShell?: boolean;
  readonly id?: string;
  onChange(value: string): void;
}

/** While `value` is null, it chooses the user's usual agent as soon as it knows which are installed. */
export function AgentChoice({ value, offersShell = false, onChange, id }: AgentChoiceProps) {
  const [agents, setAgents] = useState<ReadonlyArray<{ id: string; name: string }> | null>(null);
  useEffect(() => void callHost("agents installed", {}).then(setAgents, () => setAgents([])), []);
  useEffect(() => {
    if (value === null && agents !== null) {
      onChange((agents.find((agent) => agent.id === settings.peek().agent.default) ?? agents[0])?.id ?? "");
    }
  }, [agents]);

  return (
    <select
      id={id}
      class="field"
      aria-label={id ? undefined : t("Agent")}
      value={value ?? ""}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      {agents?.map((agent) => (
        <option key={agent.id} value={agent.id}>
          {agent.name}
        </option>
      ))}
      {offersShell && <option value="">{t("A shell")}</option>}
      {!offersShell && !agents?.length && (
        <option value="">{agents ? t("No agent is installed") : t("Loading…")}</option>
      )}
    </select>
  );
}
