import * as Effect from "effect/Effect";
import type * as FileSystem from "effect/FileSystem";
import * as Path from "effect/Path";
import type { Chat } from "../../../services/Chat.ts";
import { Delivery } from "../../../services/Delivery.ts";
import type { Git } from "../../../services/Git.ts";
import type { Home } from "../../../services/Home.ts";
import { Panel, type Shown } from "../../../services/Panel.ts";
import type { Sessions } from "../../../services/Sessions.ts";
import type { Terminals } from "../../../services/Terminals.ts";
import { Windows } from "../../../services/Windows.ts";
import { badUsage, failed, refused } from "../../domain/commands/CommandError.ts";
import type { Caller } from "../../domain/commands/caller.ts";
import { limits } from "../../domain/limits.ts";
import { readAddress } from "../../domain/panel/address.ts";
import { visibleText } from "../../domain/panel/chips.ts";
import { draftDocument, formatOfFile } from "../../domain/panel/draft.ts";
import { withOpen, withStep } from "../../domain/panel/history.ts";
import type { PanelState } from "../../domain/panel/panel.ts";
import { visualizeBrief } from "../../domain/panel/wording.ts";
import type { SessionId } from "../../domain/session/session.ts";
import { oneLine } from "../../domain/text/oneLine.ts";
import { secondsToWait } from "../../domain/work/fields.ts";
import { checkPatience } from "../delegation.ts";
import type { Handlers } from "../handlers.ts";
import { readNamedFile } from "../readNamedFile.ts";
import { resolveSession } from "../resolveSession.ts";
import { resolveTypedPath } from "../resolveTypedPath.ts";
import { draftDiff } from "./diff.ts";
import { sendFromPanel } from "./send.ts";

const panelOwner = Effect.fnUntraced(function* (input: { readonly session?: string }, caller: Caller) {
  const { id } = yield* resolveSession(input.session, caller);
  if (caller.rights === "agent" && id !== caller.session) {
    const message = "An agent may use only its own session's panel. Leave out the session.";
    return yield* refused(message);
  }
  return id;
});

const report = Effect.fnUntraced(function* (session: SessionId, shown: Shown, advice: ReadonlyArray<string>) {
  const { id, title, format } = shown.document;
  const { isOpen, current } = yield* (yield* Panel).get(session);
  const isInWindow = (yield* (yield* Windows).presences).some((presence) => presence.session === session);
  const visible = isInWindow && isOpen && current === id;
  return { id, session, title, format, replaced: shown.replaced, visible, errors: shown.errors, advice };
});

const readDocumentFile = Effect.fnUntraced(function* (file: string) {
  const shown = oneLine(file);
  const { text, isWhole } = yield* readNamedFile(file, {
    purpose: "the panel",
    mostBytes: limits.panelDocumentBytes,
    ifNotAFile: "Name one, or pipe text into `ember panel draw -`.",
    ifTooLarge: "Push a part of it.",
  });
  if (text.includes("\0")) {
    return yield* failed(
      `${shown} is not text. Push Markdown, Mermaid, HTML, SVG, a diff or code, saved as UTF-8.`,
    );
  }
  const warning = `${shown} is not UTF-8, so some characters show as \ufffd. Save it as UTF-8.`;
  return { content: text, warnings: isWhole ? [] : [warning] };
});

function arranging(change: (panel: PanelState) => PanelState) {
  return Effect.fnUntraced(function* (input: { readonly session?: string }, caller: Caller) {
    const session = yield* panelOwner(input, caller);
    const { isOpen, current } = yield* (yield* Panel).arrange(session, change);
    return { session, open: isOpen, current };
  });
}

function arrangingAround(change: (panel: PanelState, document: string) => PanelState) {
  return Effect.fnUntraced(function* ({ document }: { readonly document: string }) {
    const panels = yield* Panel;
    const { session } = yield* panels.find(document);
    yield* panels.arrange(session, (panel) => change(panel, document));
    return {};
  });
}

export const panelHandlers: Handlers<
  Chat | Delivery | FileSystem.FileSystem | Git | Home | Panel | Path.Path | Sessions | Terminals | Windows
> = {
  // Whoever calls, this is how models draw, and an agent that Ember does not know has a person's token.
  "panel draw": Effect.fnUntraced(function* (input, caller) {
    const session = yield* panelOwner(input, caller);
    const draft = draftDocument(input);
    const shown = yield* (yield* Panel).draw(session, draft, "agent", input.replace ?? false);
    return yield* report(session, shown, draft.advice);
  }),

  "panel push": Effect.fnUntraced(function* (input, caller) {
    const session = yield* panelOwner(input, caller);
    const file = yield* resolveTypedPath(input.file, caller);
    const name = (yield* Path.Path).basename(file);
    const { content, warnings } = yield* readDocumentFile(file);

    const { format, language } = formatOfFile(name);
    const draft = draftDocument({
      content,
      language,
      format: input.format ?? format,
      title: input.title ?? name,
    });
    const shown = yield* (yield* Panel).draw(session, draft, caller.rights, input.replace ?? false);
    return yield* report(session, shown, [...warnings, ...(caller.rights === "agent" ? draft.advice : [])]);
  }),

  "panel diff": Effect.fnUntraced(function* (input, caller) {
    const session = yield* panelOwner(input, caller);
    const draft = yield* draftDiff(input, caller);
    const panels = yield* Panel;
    const isAgain = (yield* panels.get(session)).documents.some(({ title }) => title === draft.title);
    return yield* report(session, yield* panels.draw(session, draft, "agent", isAgain), draft.advice);
  }),

  "panel ask": Effect.fnUntraced(function* (input, caller) {
    yield* checkPatience(input);
    const session = yield* panelOwner(input, caller);
    const labels = (input.options ?? [])
      .map((option) => oneLine(visibleText(option)))
      .filter((option) => option !== "");
    const asking = {
      text: oneLine(visibleText(input.question)),
      options: [...new Set(labels)],
      detail: input.detail?.trim() ?? "",
    };
    const panels = yield* Panel;
    const asked = yield* report(session, yield* panels.ask(session, asking), []);
    return input.wait
      ? { ...asked, ...(yield* panels.awaitAnswer(asked.id, secondsToWait(input.timeout))) }
      : asked;
  }),

  "panel open": Effect.fnUntraced(function* (input, caller) {
    const session = yield* panelOwner(input, caller);
    if (input.url.length > limits.panelSendCharacters) {
      return yield* badUsage(
        `An address has at most ${limits.panelSendCharacters} characters. Give a shorter one.`,
      );
    }
    const address = readAddress(input.url);
    if (address === null) {
      return yield* badUsage(
        `"${oneLine(input.url, 80)}" is not an http or https address. Give one, or show a file's content as a document.`,
      );
    }

    const shown = yield* (yield* Panel).openWebsite(session, address, caller.rights);
    const held = "It is not on this machine, so it loads once the user agrees.";
    return yield* report(session, shown, shown.document.mayUseNetwork ? [] : [held]);
  }),

  "panel clear": Effect.fnUntraced(function* (input, caller) {
    const session = yield* panelOwner(input, caller);
    return { session, removed: yield* (yield* Panel).clear(session) };
  }),

  "panel list": Effect.fnUntraced(function* (input, caller) {
    const { documents, current } = yield* (yield* Panel).get(yield* panelOwner(input, caller));
    return documents.map((document) => ({ ...document, current: document.id === current }));
  }),

  "panel show": arranging((panel) => withOpen(panel, true)),
  "panel hide": arranging((panel) => withOpen(panel, false)),
  "panel toggle": arranging((panel) => withOpen(panel, !panel.isOpen)),
  "panel back": arranging((panel) => withStep(panel, -1)),
  "panel forward": arranging((panel) => withStep(panel, 1)),
  "panel go": arrangingAround((panel, current) => ({ ...panel, current, isOpen: true })),
  "panel seen": arrangingAround((panel, seen) => ({
    ...panel,
    unseen: panel.unseen.filter((id) => id !== seen),
  })),

  "panel allow": ({ document }) => Panel.use((panels) => Effect.as(panels.allowNetwork(document), {})),
  "panel send": (input, caller) => Effect.map(sendFromPanel(input, caller), (outcome) => ({ outcome })),
  "panel dismiss": ({ question }) => Panel.use((panels) => Effect.as(panels.dismiss(question), {})),

  "panel answer": Effect.fnUntraced(function* ({ question, answer }) {
    if (answer.trim() === "") {
      return yield* badUsage("The answer is empty. Write one, or run `ember panel dismiss`.");
    }
    return (yield* (yield* Panel).answer(question, answer.trim(), "person")) ?? {};
  }),

  visualize: Effect.fnUntraced(function* (input, caller) {
    const session = yield* resolveSession(input.session, caller);
    return yield* (yield* Delivery).send(session, visualizeBrief(oneLine((input.topic ?? []).join(" "))));
  }),
};
