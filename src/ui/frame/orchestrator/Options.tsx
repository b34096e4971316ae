import { Circle, CircleDot, Ellipsis, Eraser } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { AgentListing } from "../../../domain/agent/listing.ts";
import { Button } from "../../kit/Button.tsx";
import { Menu, type MenuItem } from "../../kit/Menu.tsx";
import { useMenu } from "../../kit/useMenu.ts";
import { callHost, describeFailure, runCommand } from "../../state/commands.ts";
import { conversation } from "../../state/orchestrator.ts";
import { settings } from "../../state/settings.ts";
import { t } from "../../state/translate.ts";

function agentItem({ id, name }: Pick<AgentListing, "id" | "name">): MenuItem {
  const isChosen = settings.value.orchestrator.agent.trim().toLowerCase() === id;
  return {
    label: name,
    icon: isChosen ? CircleDot : Circle,
    run: () => void runCommand("set", { path: "orchestrator.agent", value: id }),
  };
}

/** Which CLI takes the turns, and clearing the conversation. */
export function Options() {
  const { anchor, opener, closeMenu } = useMenu();
  const [confirming, setConfirming] = useState<HTMLElement | null>(null);
  const [agents, setAgents] = useState<ReadonlyArray<AgentListing> | null>(null);
  const [problem, setProblem] = useState<string | null>(null);

  useEffect(() => {
    if (anchor !== null) {
      setProblem(null);
      callHost("agents", {}).then(setAgents, (failure) => setProblem(describeFailure(failure)));
    }
  }, [anchor]);

  const able = (agents ?? []).filter(
    ({ installed, capabilities }) => installed && capabilities.namedTools.has,
  );
  const clear: MenuItem = {
    label: t("Clear the conversation…"),
    icon: Eraser,
    disabled: anchor !== null && conversation.value.turns.length === 0,
    run: () => setConfirming(anchor),
  };

  function note(): string {
    if (agents === null) {
      return t("Looking for agent CLIs…");
    }
    return able.length === 0
      ? t("No agent CLI that can do this is installed. See Settings › Agent.")
      : t("The chosen CLI takes the next turn.");
  }

  return (
    <>
      <Button
        label={t("Choose a CLI, or clear")}
        icon={Ellipsis}
        command="set"
        input={{ path: "orchestrator.agent", value: "ID" }}
        {...opener}
      />
      {anchor && (
        <Menu
          anchor={anchor}
          label={t("Orchestrator")}
          items={[agentItem({ id: "", name: t("The default agent") }), ...able.map(agentItem), clear]}
          note={problem ?? note()}
          onClose={closeMenu}
        />
      )}
      {confirming && (
        <Menu
          anchor={confirming}
          label={t("Clear the conversation?")}
          items={[
            { label: t("Keep it"), run: () => undefined },
            { label: t("Delete it for good"), run: () => void runCommand("orchestrator clear", {}) },
          ]}
          note={t("Sessions and their work go on.")}
          onClose={() => setConfirming(null)}
        />
      )}
    </>
  );
}
