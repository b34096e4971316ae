import { ChevronUp, Plus, Server, SquareTerminal } from "lucide-preact";
import { Button } from "../../kit/Button.tsx";
import { Menu, type MenuItem } from "../../kit/Menu.tsx";
import { useMenu } from "../../kit/useMenu.ts";
import { callHost, runCommand } from "../../state/commands.ts";
import { chordFor } from "../../state/keyboard.ts";
import { machines } from "../../state/machines.ts";
import { settings } from "../../state/settings.ts";
import { t } from "../../state/translate.ts";
import { chatStarters } from "../../surfaces/chat/waysIn.ts";
import { useAnswer } from "../palette/useAnswer.ts";

function profileItems(): MenuItem[] {
  return Object.entries(settings.value.profiles).map(([profile, { command, args = [] }]) => ({
    label: profile,
    detail: [command, ...args].join(" "),
    icon: SquareTerminal,
    run: () => void runCommand("new", { profile }),
  }));
}

function machineItems(): MenuItem[] {
  return machines.value
    .filter(({ state }) => state === "connected")
    .map(({ name }) => ({
      label: t("New session on {name}", { name }),
      icon: Server,
      run: () => void runCommand("new", { on: name }),
    }));
}

export function NewSessionButton() {
  const { anchor, opener, closeMenu } = useMenu();
  const profiles = profileItems();
  const agents = useAnswer(anchor && "agents", () => callHost("chat agents", {}));
  const chats = chatStarters(agents.value ?? []).map(
    ({ title, icon, input }): MenuItem => ({
      label: title,
      icon,
      run: () => void runCommand("chat new", input),
    }),
  );
  const usual: MenuItem = {
    label: t("New session"),
    icon: Plus,
    chord: chordFor("new"),
    run: () => void runCommand("new", {}),
  };

  return (
    <>
      <Button class="new-session" label={t("New session")} icon={Plus} command="new">
        <span class="truncate">{t("New session")}</span>
      </Button>
      <Button
        label={t("Choose a profile or a chat")}
        icon={ChevronUp}
        command="new"
        input={{ profile: profiles[0]?.label ?? "NAME" }}
        {...opener}
      />
      {anchor && (
        <Menu
          anchor={anchor}
          placement="top-end"
          label={t("Profiles")}
          items={[usual, ...profiles, ...machineItems(), ...chats]}
          note={profiles.length === 0 ? t("Add other shells under “profiles” in config.json.") : undefined}
          onClose={closeMenu}
        />
      )}
    </>
  );
}
