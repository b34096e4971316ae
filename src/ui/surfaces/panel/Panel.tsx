import "./Panel.css";
import "./prompts.css";
import { useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { PanelDocument } from "../../../domain/panel/panel.ts";
import { Button } from "../../kit/Button.tsx";
import { EmptyState } from "../../kit/EmptyState.tsx";
import { callHost } from "../../state/commands.ts";
import { focusTerminal } from "../../state/panes.ts";
import { isPageVisible } from "../../state/presence.ts";
import { activeCard, shownSessionId } from "../../state/sessions.ts";
import { t } from "../../state/translate.ts";
import { Confirm } from "./Confirm.tsx";
import { DocumentView } from "./DocumentView.tsx";
import { Edge } from "./Edge.tsx";
import { useKeyboardRescue, watchFrameFocus } from "./frameFocus.ts";
import { Header } from "./Header.tsx";
import { Notices } from "./Notices.tsx";
import { PointingHint, PointingRequest } from "./Pointing.tsx";
import { Question } from "./Question.tsx";
import { useSlide } from "./slide.ts";
import { activePanel, isStopped, pointing, proposal, shownDocument } from "./state.ts";
import { Website } from "./Website.tsx";

function markSeen(): void {
  const panel = activePanel.value;
  const isInView = panel?.isOpen && isPageVisible.value && shownSessionId.value !== null;
  if (isInView && panel.current !== null && panel.unseen.includes(panel.current)) {
    // If this is lost, the dot stays, and it is tried again at the next change.
    callHost("panel seen", { document: panel.current }).catch(() => {});
  }
}

function Empty() {
  const hasAgent = activeCard.value?.agent != null;
  const text = t("Agents draw diagrams, tables and pages here. To show a file, run `ember panel push FILE`.");
  return (
    <div class="panel-document">
      <EmptyState pose="idle" title={t("Nothing here yet")} text={text}>
        {hasAgent && <Button label={t("Ask for a drawing")} tone="plain" command="visualize" />}
      </EmptyState>
    </div>
  );
}

function Body({ document, url }: { readonly document: PanelDocument; readonly url: string | null }) {
  const { id, address, question } = document;
  const pointed = pointing.value;
  const proposed = proposal.value;
  useKeyboardRescue();

  return (
    <>
      <Notices document={document} />
      {address !== null && <Website key={id} document={document} url={address} />}
      {url !== null && !isStopped.value && <DocumentView document={document} url={url} />}
      {pointed === "choosing" && <PointingHint />}
      {typeof pointed === "object" && <PointingRequest document={document} pointed={pointed} />}
      {proposed && <Confirm key={JSON.stringify(proposed)} document={id} proposed={proposed} />}
      {question && pointed === "off" && <Question key={id} id={id} question={question} />}
    </>
  );
}

/** The panel of the session on show. While it is hidden it holds no frame, so no document runs unseen. */
export function Panel() {
  const element = useRef<HTMLElement>(null);
  const isShown = useSlide(element) && shownSessionId.value !== null;
  const panel = activePanel.value;
  const document = shownDocument.value;
  useSignalEffect(markSeen);
  useLayoutEffect(watchFrameFocus, []);

  return (
    <section
      ref={element}
      class="panel"
      aria-label={t("Panel")}
      hidden={!isShown}
      onKeyDown={({ key }) => key === "Escape" && focusTerminal()}
    >
      {isShown && panel && (
        <>
          <Header panel={panel} />
          {document ? <Body key={panel.session} document={document} url={panel.url} /> : <Empty />}
          <Edge />
        </>
      )}
    </section>
  );
}
