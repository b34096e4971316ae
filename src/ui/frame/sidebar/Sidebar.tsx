import "./Sidebar.css";
import { Button } from "../../kit/Button.tsx";
import { pages } from "../../pages/list.ts";
import { openPageId } from "../../state/pages.ts";
import { t } from "../../state/translate.ts";
import { CardList } from "./CardList.tsx";
import { NeedsYouCount } from "./NeedsYouCount.tsx";
import { NewSessionButton } from "./NewSessionButton.tsx";

export function Sidebar() {
  return (
    <nav class="sidebar" aria-label={t("Sessions")}>
      <div class="sidebar-head">
        <span class="sidebar-brand">Ember</span>
        <NeedsYouCount />
      </div>
      <CardList />
      <div class="sidebar-foot">
        <NewSessionButton />
        {pages.map((page) => (
          <Button
            key={page.id}
            label={t(page.title)}
            icon={page.icon}
            command={page.command}
            aria-pressed={page.id === openPageId.value}
          />
        ))}
      </div>
    </nav>
  );
}
