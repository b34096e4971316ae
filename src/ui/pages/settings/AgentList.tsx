import "./AgentList.css";
import { useSignal } from "@preact/signals";
import { Check, ChevronRight, Minus } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { capabilityLabels, capabilityNames } from "../../../domain/agent/capabilities.ts";
import type { AgentListing } from "../../../domain/agent/listing.ts";
import { Button } from "../../kit/Button.tsx";
import { Prose } from "../../kit/Prose.tsx";
import { callHost, describeFailure } from "../../state/commands.ts";
import { t, tReceived } from "../../state/translate.ts";
import { type ControlProps, labelling, type Setting, shownText } from "./useSetting.ts";

function Capabilities({ agent, isOpen }: { readonly agent: AgentListing; readonly isOpen: boolean }) {
  const count = capabilityNames.filter((name) => agent.capabilities[name].has).length;
  return (
    <details class="agent-details" open={isOpen}>
      <summary>
        <ChevronRight size={14} aria-hidden="true" />
        {t("{count} of {total} capabilities", { count, total: capabilityNames.length })}
      </summary>
      {!agent.verified && (
        <p>{t("Ember's support for it was written from its documents, and has not been run.")}</p>
      )}
      {!agent.installed && (
        <p>
          {t("Install it with")} <code>{agent.install}</code>{" "}
          <Button label={t("Install")} tone="plain" command="agents install" input={{ agent: agent.id }} />
        </p>
      )}
      <dl>
        {capabilityNames.map((name) => {
          const { has, note } = agent.capabilities[name];
          const Icon = has ? Check : Minus;
          return (
            <div key={name} data-has={has}>
              <dt>
                <Icon size={14} role="img" aria-label={has ? t("Yes:") : t("No:")} />
                {t(capabilityLabels[name])}
              </dt>
              <dd>
                <Prose text={tReceived(note)} />
              </dd>
            </div>
          );
        })}
      </dl>
    </details>
  );
}

function Radio({ setting, id }: { readonly setting: Setting; readonly id: string }) {
  const isChosen = shownText(setting).toLowerCase() === id;
  return <input type="radio" name={setting.key} checked={isChosen} onChange={() => setting.set(id)} />;
}

export function AgentList({ setting }: ControlProps) {
  const agents = useSignal<ReadonlyArray<AgentListing> | null>(null);
  const failure = useSignal<string | null>(null);

  async function load(): Promise<void> {
    failure.value = null;
    try {
      agents.value = await callHost("agents", {});
    } catch (cause) {
      failure.value = describeFailure(cause);
    }
  }
  useEffect(() => void load(), []);

  if (failure.value !== null) {
    return (
      <p role="alert" class="setting-error">
        {failure.value} <Button label={t("Try again")} tone="plain" command="agents" onClick={load} />
      </p>
    );
  }
  if (agents.value === null) {
    return (
      <p role="status" class="setting-note">
        {t("Looking for agents…")}
      </p>
    );
  }

  const first = agents.value.find(({ installed }) => installed);
  return (
    <fieldset {...labelling(setting)} class="agent-list">
      <div class="agent">
        {/* biome-ignore lint/a11y/noLabelWithoutControl: Radio is an input */}
        <label>
          <Radio setting={setting} id="" />
          {t("The first that is installed")}
          <span class="agent-version">{first?.name ?? t("none yet")}</span>
        </label>
      </div>
      {agents.value.map((agent) => (
        <div key={agent.id} class="agent" data-agent={agent.id}>
          {/* biome-ignore lint/a11y/noLabelWithoutControl: Radio is an input */}
          <label>
            <Radio setting={setting} id={agent.id} />
            {agent.name}
            {!agent.verified && <span class="agent-badge">{t("unverified")}</span>}
            <span class="agent-version" data-installed={agent.installed}>
              {agent.installed ? (agent.version ?? t("installed")) : t("not installed")}
            </span>
          </label>
          <Capabilities agent={agent} isOpen={agent.default} />
        </div>
      ))}
    </fieldset>
  );
}
