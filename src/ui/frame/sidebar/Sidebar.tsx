import "./Sidebar.css";
import { GitBranchPlus } from "lucide-preact";
import { Button } from "../../kit/Button.tsx";
import { pages } from "../../pages/list.ts";
import { t } from "../../state/translate.ts";
import { Orchestrator } from "../orchestrator/Orchestrator.tsx";
import { UsageStrip } from "../usage/UsageStrip.tsx";
import { CardList } from "./CardList.tsx";
import { LoopCards } from "./LoopCards.tsx";
import { NeedsYouCount } from "./NeedsYouCount.tsx";
import { NewSessionButton } from "./NewSessionButton.tsx";
import { PageButton } from "./PageButton.tsx";

function pageButtons(inFoot: boolean) {
  return pages
    .filter(({ isInFoot = false }) => isInFoot === inFoot)
    .map((page) => <PageButton key={page.id} page={page} />);
}

export function Sidebar() {
  return (
    <nav class="sidebar" aria-label={t("Sessions")}>
      <div class="sidebar-head">
        <span class="sidebar-brand">Ember</span>
        <NeedsYouCount />
      </div>
      <div class="sidebar-pages">{pageButtons(false)}</div>
      <CardList />
      <LoopCards />
      <Orchestrator />
      <UsageStrip />
      <div class="sidebar-foot">
        <NewSessionButton />
        <Button
          label={t("New workspace")}
          icon={GitBranchPlus}
          command="workspace create"
          aria-haspopup="dialog"
        />
        {pageButtons(true)}
      </div>
    </nav>
  );
}
