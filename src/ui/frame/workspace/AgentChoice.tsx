import { useEffect, useState } from "preact/hooks";
import { callHost } from "../../state/commands.ts";
import { settings } from "../../state/settings.ts";
import { t } from "../../state/translate.ts";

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
