import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../../kit/Button.tsx";
import { EmptyState } from "../../kit/EmptyState.tsx";
import { useLasting } from "../../kit/useLasting.ts";
import { isInTextField } from "../../state/keyboard.ts";
import { closePage } from "../../state/pages.ts";
import { t } from "../../state/translate.ts";
import { fit, zoom } from "./actions.ts";
import { Callout } from "./callout/Callout.tsx";
import { Canvas, focusCanvas } from "./canvas/Canvas.tsx";
import { hasLayoutFailed, keepLaidOut, laidOut } from "./canvas/layouts.ts";
import { goneBecause, model, past, status, subject, watchMap } from "./data.ts";
import { Foot } from "./Foot.tsx";
import { Notices } from "./Notices.tsx";
import { Pane } from "./panes/Pane.tsx";
import { announcement, clearReading, cursor, highlighted, pane, selected, story } from "./reading.ts";
import { keepTelling } from "./stories.ts";
import { Toolbar } from "./Toolbar.tsx";
import { announceUpdates, markSeenOnLeaving } from "./visits.ts";
import { Whereabouts } from "./Whereabouts.tsx";
import { progressWords } from "./words.ts";

/** A wait that is shorter than this shows nothing in between. */
const SLOW_MILLISECONDS = 300;

function search(): void {
  pane.value = "parts";
  document.querySelector<HTMLInputElement>(".map-pane [role=combobox]")?.select();
}

const KEYS: Readonly<Record<string, () => void>> = {
  f: fit,
  "/": search,
  "+": () => zoom("in"),
  "=": () => zoom("in"),
  "-": () => zoom("out"),
};

/** Undoes one thing, the most recent kind first, and at last leaves the page. */
function stepBack(): void {
  const target = selected.peek();
  if (target || story.peek() || highlighted.peek()) {
    const hadKeyboard = target?.kind === "part" && document.activeElement?.closest(".map-callout");
    clearReading();
    cursor.value = hadKeyboard ? target.id : null;
  } else if (pane.peek()) {
    pane.value = null;
  } else if (past.peek()) {
    past.value = null;
  } else if (cursor.peek()) {
    cursor.value = null;
  } else {
    closePage();
    return;
  }
  focusCanvas();
}

function press(event: KeyboardEvent): void {
  const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey && !isInTextField(event);
  const run = event.key === "Escape" ? stepBack : isPlain && KEYS[event.key.toLowerCase()];
  if (run && !event.defaultPrevented && !event.isComposing) {
    event.preventDefault();
    run();
  }
}

function NothingDrawn() {
  const progress = status.value?.progress;
  const isEmpty = subject.value?.atlas.parts.length === 0;
  const isSlow = useLasting(true, SLOW_MILLISECONDS);

  if (goneBecause.value !== null) {
    return <EmptyState pose="error" title={t("This map cannot be opened")} text={goneBecause.value} />;
  }
  if (hasLayoutFailed.value) {
    const text = t("Its layout could not be loaded. Reload the window to try again. The lists still work.");
    return <EmptyState pose="error" title={t("This map cannot be drawn")} text={text} />;
  }
  if (isEmpty && progress) {
    return (
      <EmptyState
        pose="working"
        title={progressWords(progress)}
        text={t("Parts appear as they are found.")}
      />
    );
  }
  if (isEmpty) {
    const text = t("Its sources show no parts yet. Add a folder that holds code, then refresh.");
    return (
      <EmptyState pose="idle" title={t("Nothing is mapped")} text={text}>
        <Button label={t("Sources")} tone="plain" command="map pane" input={{ pane: "sources" }} />
      </EmptyState>
    );
  }
  return isSlow ? <EmptyState pose="working" title={t("Drawing the map…")} text="" /> : null;
}

function Announcer() {
  return (
    <p class="visually-hidden" role="status">
      {announcement.value}
    </p>
  );
}

export function MapView({ id }: { readonly id: string }) {
  useEffect(announceUpdates, []);
  useEffect(() => watchMap(id), []);
  useEffect(() => markSeenOnLeaving(id), []);
  useEffect(keepLaidOut, []);
  useEffect(keepTelling, []);
  const map = model.value;
  const isDrawn = map !== null && laidOut.value !== null && !hasLayoutFailed.value;

  // The canvas takes the keyboard once there is one.
  const view = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (
      !isDrawn &&
      !view.current?.contains(document.activeElement) &&
      !document.querySelector("dialog:modal")
    ) {
      view.current?.focus();
    }
  }, [isDrawn]);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys of the controls within it.
    <div
      ref={view}
      tabIndex={-1}
      class="map-view"
      data-whole={`${laidOut.value?.isWhole === true}`}
      onKeyDown={press}
    >
      <Toolbar />
      <Notices />
      <div class="map-body">
        <div class="map-stage">
          {isDrawn ? <Canvas name={map.name} /> : <NothingDrawn />}
          {isDrawn && <Callout />}
          {isDrawn && <Whereabouts />}
          {isDrawn && <Foot />}
        </div>
        <Pane />
      </div>
      <Announcer />
    </div>
  );
}
