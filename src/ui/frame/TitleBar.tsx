import "./TitleBar.css";
import { Command, Moon, Sun, X } from "lucide-preact";
import { Button } from "../kit/Button.tsx";
import { closePage, type Page } from "../state/pages.ts";
import { activeCard } from "../state/sessions.ts";
import { settings } from "../state/settings.ts";
import { surroundings } from "../state/surroundings.ts";
import { t } from "../state/translate.ts";
import { shortFolder } from "../state/workspaces.ts";
import { PanelButton } from "../surfaces/panel/Marks.tsx";
import { Branch } from "./project/Branch.tsx";
import { ServerLink } from "./project/ServerLink.tsx";
import { MachineLabel } from "./remote/MachineLabel.tsx";
import { VoiceButtons } from "./voice/VoiceButtons.tsx";

export function TitleBar({ page }: { readonly page: Page | undefined }) {
  const card = page ? null : activeCard.value;
  const { checkout, servers = [] } = (card && surroundings.value.get(card.id)) ?? {};
  const isNight = settings.value.theme.mode === "night";

  return (
    <header class="title-bar">
      <h1 class="truncate">{page ? t(page.title) : (card?.name ?? "Ember")}</h1>
      {card && <MachineLabel card={card} />}
      {card && (
        <span class="title-bar-folder truncate" title={card.cwd}>
          {shortFolder(card)}
        </span>
      )}
      {checkout && <Branch checkout={checkout} />}
      {card && servers.map((server) => <ServerLink key={server.port} server={server} session={card.id} />)}
      <div class="title-bar-actions">
        <VoiceButtons />
        <Button label={t("Palette")} icon={Command} command="palette" />
        <Button
          label={isNight ? t("Switch to day") : t("Switch to night")}
          icon={isNight ? Sun : Moon}
          command="mode"
        />
        {card && <PanelButton />}
        {page && <Button label={t("Back to the session")} icon={X} command="focus" onClick={closePage} />}
      </div>
    </header>
  );
}
