import "./TitleBar.css";
import { Moon, Sun, X } from "lucide-preact";
import { abbreviateHome } from "../../domain/window/cardText.ts";
import { Button } from "../kit/Button.tsx";
import { welcome } from "../state/host.ts";
import { closePage, type Page } from "../state/pages.ts";
import { activeCard } from "../state/sessions.ts";
import { settings } from "../state/settings.ts";
import { t } from "../state/translate.ts";

export function TitleBar({ page }: { readonly page: Page | undefined }) {
  const card = page ? null : activeCard.value;
  const isNight = settings.value.theme.mode === "night";

  return (
    <header class="title-bar">
      <h1 class="truncate">{page ? t(page.title) : (card?.name ?? "Ember")}</h1>
      {card && (
        <span class="title-bar-folder truncate">
          {abbreviateHome(card.cwd, welcome.value?.userHome ?? "")}
        </span>
      )}
      <div class="title-bar-actions">
        <Button
          label={isNight ? t("Switch to day") : t("Switch to night")}
          icon={isNight ? Sun : Moon}
          command="mode"
        />
        {page && <Button label={t("Back to the session")} icon={X} onClick={closePage} />}
      </div>
    </header>
  );
}
