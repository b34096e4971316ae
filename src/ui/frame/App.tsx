import "./App.css";
import { useLayoutEffect } from "preact/hooks";
import { EmptyState } from "../kit/EmptyState.tsx";
import { Lazy } from "../kit/Lazy.tsx";
import { useLasting } from "../kit/useLasting.ts";
import { pages } from "../pages/list.ts";
import { isSidebarShown, isZen } from "../state/chrome.ts";
import { isLoaded, lockout } from "../state/host.ts";
import { openPageId } from "../state/pages.ts";
import { t } from "../state/translate.ts";
import { Panel } from "../surfaces/panel/Panel.tsx";
import { Stage } from "../surfaces/terminal/Stage.tsx";
import { Banners, ReconnectBanner } from "./Banners.tsx";
import { SidebarButton, ZenExit } from "./Chrome.tsx";
import { LockedOut } from "./LockedOut.tsx";
import { leavePageOnEscape } from "./leavePageOnEscape.ts";
import { overlays } from "./overlays.ts";
import { Sidebar } from "./sidebar/Sidebar.tsx";
import { TitleBar } from "./TitleBar.tsx";

/** A load that is quicker than this shows nothing in between. */
const SLOW_LOAD_MS = 800;

function Loading() {
  const text = t("If this lasts, the host has stopped. Run `ember` in a terminal to start it.");
  return (
    <main class="whole-window">
      <h1 class="visually-hidden">Ember</h1>
      {useLasting(true, SLOW_LOAD_MS) && <EmptyState pose="idle" title={t("Connecting…")} text={text} />}
    </main>
  );
}

function Workspace() {
  const page = pages.find((candidate) => candidate.id === openPageId.value);

  // For the styles of overlays. With `body:has()`, each change to the document would restyle every card.
  useLayoutEffect(() => {
    if (page) {
      document.body.dataset.openPage = page.id;
    }
    return () => document.body.removeAttribute("data-open-page");
  }, [page]);
  useLayoutEffect(() => page && leavePageOnEscape(), [page]);

  return (
    <div class="app">
      {isSidebarShown.value && <Sidebar />}
      <main class="app-main">
        {isZen.value ? (
          <ZenExit />
        ) : (
          <div class="app-top">
            <SidebarButton />
            <TitleBar page={page} />
          </div>
        )}
        <Banners />
        <div class="app-view">
          <Stage />
          <Panel />
          {page && (
            <div class="app-page" data-page={page.id}>
              <Lazy key={page.id} load={page.load} props={{}} takesWords={page.takesWords} />
            </div>
          )}
          <ReconnectBanner />
        </div>
      </main>
    </div>
  );
}

export function App() {
  if (lockout.value !== null) {
    return <LockedOut lockout={lockout.value} />;
  }
  if (!isLoaded.value) {
    return <Loading />;
  }

  return (
    <>
      <Workspace />
      {overlays.map((Overlay, index) => (
        <Overlay key={index} />
      ))}
    </>
  );
}
