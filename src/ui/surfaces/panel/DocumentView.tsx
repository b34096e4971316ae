import { computed, effect } from "@preact/signals";
import * as Schema from "effect/Schema";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { GUEST_WORDS } from "../../../domain/panel/guestWords.ts";
import { lookOf } from "../../../domain/panel/look.ts";
import { FromGuest, type ToGuest } from "../../../domain/panel/messages.ts";
import type { PanelDocument } from "../../../domain/panel/panel.ts";
import { useLasting } from "../../kit/useLasting.ts";
import { keyPlatform } from "../../state/desktop.ts";
import { settings, theme } from "../../state/settings.ts";
import { t } from "../../state/translate.ts";
import { inviteFrame, mayBeNewPress, useKeyboardRescue, wasGivenKeyboard } from "./frameFocus.ts";
import { actOnGuest, followsPress } from "./fromGuest.ts";
import { dictationChords, harmlessChords, passedChords } from "./keys.ts";
import { hasTriedToLeave, keyboardGrabs, pointing, reloads } from "./state.ts";

/** A load that is quicker than this shows nothing in between. */
const SLOW_LOAD_MS = 600;

/** Documents share a process, so one that has hung holds up the next until every frame has gone. */
const STUCK_LOAD_MS = 8000;

const isFromGuest = Schema.is(FromGuest);
const guestWords = computed(() => Object.fromEntries(GUEST_WORDS.map((english) => [english, t(english)])));
const pageChords = computed(() => [...harmlessChords.value, ...dictationChords.value]);
const look = computed(() => lookOf(theme.value, settings.value.font.family));

/** By document, so that neither an update nor a look at another session loses the reader's place. */
const scrollTops = new Map<string, number>();

interface FrameProps {
  readonly document: PanelDocument;
  readonly url: string;
  readonly isLoading: boolean;
  /** It has been superseded, and stays only until its successor can be shown. */
  readonly isStale: boolean;
  readonly onReady: () => void;
}

function DocumentFrame(props: FrameProps) {
  const element = useRef<HTMLIFrameElement>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const frame = element.current as HTMLIFrameElement;
    const { document } = latest.current;
    /** The document is the only child of its wrapper. */
    const guest = () => (frame.contentWindow?.length ? frame.contentWindow[0] : undefined);
    const tell = (message: ToGuest) => guest()?.postMessage(message, "*");
    let stopTelling: ReadonlyArray<() => void> = [];

    function tellPointing(): void {
      if (pointing.value === "choosing") {
        inviteFrame();
        guest()?.focus();
      }
      if (typeof pointing.value === "string") {
        tell({ kind: "point", on: pointing.value === "choosing" });
      }
    }

    /** If the news was slow, the click has been taken for a grab, and that is undone. */
    function admit(): void {
      inviteFrame();
      keyboardGrabs.value = 0;
      if (!wasGivenKeyboard(frame)) {
        guest()?.focus();
      }
    }

    function end(): void {
      for (const stop of stopTelling) {
        stop();
      }
    }

    /** Also after a page has reloaded itself, which is the one place that it may go. */
    function begin(): void {
      end();
      hasTriedToLeave.value = false;
      const chords = document.format === "html" ? pageChords : passedChords;
      tell({ kind: "scroll", top: scrollTops.get(document.id) ?? 0 });
      stopTelling = [
        effect(() => tell({ kind: "look", look: look.value })),
        effect(() => tell({ kind: "words", words: guestWords.value })),
        effect(() => tell({ kind: "keys", chords: chords.value, platform: keyPlatform })),
        effect(tellPointing),
      ];
      latest.current.onReady();
    }

    function onMessage(event: MessageEvent): void {
      const { source, data } = event;
      if (source === null || source !== guest() || latest.current.isStale || !isFromGuest(data)) {
        return;
      }
      if (data.kind === "ready") {
        begin();
      } else if (data.kind === "scrolled") {
        scrollTops.set(document.id, data.top);
      } else if (data.kind === "pressed" && followsPress(event) && mayBeNewPress()) {
        admit();
      } else {
        const sender = { hasKeyboard: wasGivenKeyboard(frame), wasPressed: followsPress(event) };
        actOnGuest(data, { ...sender, document: latest.current.document });
      }
    }

    window.addEventListener("message", onMessage);
    return () => {
      window.removeEventListener("message", onMessage);
      end();
    };
  }, []);

  return (
    <iframe
      ref={element}
      class="panel-frame"
      title={props.document.title}
      sandbox="allow-scripts allow-forms"
      src={props.url}
      data-scripted={props.document.format === "html"}
      data-loading={props.isLoading}
      inert={props.isStale}
    />
  );
}

interface Load {
  readonly key: string;
  readonly document: PanelDocument;
  readonly url: string;
}

/** The last version stays in view until the next has drawn, so that an update does not flash. */
export function DocumentView({ document, url }: Omit<Load, "key">) {
  const wanted = { key: `${url} ${reloads.value}`, document, url };
  const [ready, setReady] = useState<Load | null>(null);
  const isLoading = ready?.key !== wanted.key;
  const isSlow = useLasting(isLoading, SLOW_LOAD_MS);
  const isStuck = useLasting(isLoading, STUCK_LOAD_MS);
  useKeyboardRescue();

  return (
    <div class="panel-document">
      {(ready && isLoading ? [ready, wanted] : [wanted]).map((load) => (
        <DocumentFrame
          key={load.key}
          document={load.document}
          url={load.url}
          isLoading={isLoading && load === wanted}
          isStale={load !== wanted}
          onReady={() => setReady(load)}
        />
      ))}
      {isSlow && (
        <span class="panel-loading" role="status">
          {isStuck ? t("Stuck? Hide the panel, and show it again.") : t("Drawing…")}
        </span>
      )}
    </div>
  );
}
