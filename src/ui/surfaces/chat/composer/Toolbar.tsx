import {
  ArrowUp,
  Brain,
  Check,
  ChevronDown,
  ClipboardList,
  Download,
  Ellipsis,
  GitBranch,
  ImagePlus,
  Search,
  Square,
  SquareTerminal,
} from "lucide-preact";
import { useRef } from "preact/hooks";
import { Button } from "../../../kit/Button.tsx";
import { Menu, type MenuItem } from "../../../kit/Menu.tsx";
import { useMenu } from "../../../kit/useMenu.ts";
import { runCommand } from "../../../state/commands.ts";
import { chordFor } from "../../../state/keyboard.ts";
import { t } from "../../../state/translate.ts";
import { usageBySession } from "../../../state/usage.ts";
import type { ChatModel } from "../ChatModel.ts";
import { ICON } from "../timeline/pieces.tsx";
import { attachImages } from "./images.tsx";
import { Spent } from "./Spent.tsx";

function Picker({ chat, setting }: { readonly chat: ChatModel; readonly setting: "model" | "thinking" }) {
  const { anchor, opener, closeMenu } = useMenu();
  const offer = chat.offer.value;
  const isModel = setting === "model";
  const offered = isModel ? offer.models : offer.thinkingLevels;
  if (offered.length === 0) {
    return null;
  }

  const command = isModel ? "chat model" : "chat thinking";
  const label = isModel ? t("Model") : t("Thinking");
  const inUse = isModel ? usageBySession.value.get(chat.session)?.model : null;
  const items = offered.map(
    ({ id, name, description }): MenuItem => ({
      label: name,
      ...(description !== undefined && { detail: description }),
      isChosen: id === offer[setting],
      run: () => void runCommand(command, { session: chat.session, use: id }),
    }),
  );

  return (
    <>
      <Button class={`chat-picker chat-picker-${setting}`} label={label} command={command} {...opener}>
        {!isModel && <Brain {...ICON} />}
        <span class="visually-hidden">{label}</span>
        <span class="truncate">
          {offered.find(({ id }) => id === offer[setting])?.name ?? inUse ?? t("Default")}
        </span>
        <ChevronDown {...ICON} size={12} />
      </Button>
      {anchor && (
        <Menu
          anchor={anchor}
          placement="top-start"
          label={label}
          items={items}
          note={chat.isBusy.value ? t("It applies from the next turn.") : undefined}
          onClose={closeMenu}
        />
      )}
    </>
  );
}

function More({ chat }: { readonly chat: ChatModel }) {
  const { anchor, opener, closeMenu } = useMenu();
  const files = useRef<HTMLInputElement>(null);
  const { capabilities, turns = 0 } = chat.state.value ?? {};
  const { session } = chat;
  const lastEnded = chat.isBusy.value ? turns - 1 : turns;

  const items: Array<MenuItem | false | undefined> = [
    capabilities?.images && {
      label: t("Attach an image…"),
      icon: ImagePlus,
      run: () => files.current?.click(),
    },
    {
      label: t("Search the chats…"),
      icon: Search,
      chord: chordFor("find"),
      run: () => runCommand("find", {}),
    },
    {
      label: t("Branch from the last turn…"),
      icon: GitBranch,
      disabled: lastEnded < 1,
      run() {
        // After the menu has given the keyboard back, so that the dialog returns it to the same place.
        setTimeout(() => {
          chat.dialog.value = { kind: "branch", turn: lastEnded };
        });
      },
    },
    capabilities?.terminal && {
      label: t("Open in terminal"),
      icon: SquareTerminal,
      disabled: chat.isBusy.value || turns === 0,
      run: () => runCommand("chat terminal", { session }),
    },
    { label: t("Export as Markdown"), icon: Download, run: () => runCommand("chat export", { session }) },
  ];

  return (
    <>
      <Button label={t("More")} icon={Ellipsis} {...opener} />
      <input
        ref={files}
        type="file"
        accept="image/png,image/jpeg,image/gif,image/webp"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          void attachImages(chat, [...(currentTarget.files ?? [])]);
          currentTarget.value = "";
          chat.focusComposer();
        }}
      />
      {anchor && (
        <Menu
          anchor={anchor}
          placement="top-end"
          label={t("More")}
          items={items.filter((item) => typeof item === "object")}
          onClose={closeMenu}
        />
      )}
    </>
  );
}

interface ToolbarProps {
  readonly chat: ChatModel;
  readonly isEmpty: boolean;
  onSend(): void;
}

export function Toolbar({ chat, isEmpty, onSend }: ToolbarProps) {
  const { capabilities, planning = false } = chat.state.value ?? {};
  const isAttaching = chat.uploads.value > 0;

  return (
    <div class="chat-toolbar">
      <Picker chat={chat} setting="model" />
      <Picker chat={chat} setting="thinking" />
      {capabilities?.plan && (
        <Button
          class="chat-mode"
          label={t("Plan mode: nothing is written until you approve a plan")}
          icon={planning ? Check : ClipboardList}
          command="chat toggle-plan"
          aria-pressed={planning}
        >
          {t("Plan")}
        </Button>
      )}
      <span class="chat-spent">
        {isAttaching ? <span role="status">{t("Attaching…")}</span> : <Spent chat={chat} />}
      </span>
      <More chat={chat} />
      {chat.canStop.value && (
        <Button
          class="chat-stop"
          label={t("Stop the turn (Esc)")}
          icon={Square}
          tone="plain"
          command="chat stop"
          onClick={() => {
            chat.focusComposer();
            void runCommand("chat stop", { session: chat.session });
          }}
        />
      )}
      <Button
        label={chat.isBusy.value ? t("Queue the message") : t("Send")}
        icon={ArrowUp}
        tone={isEmpty ? "quiet" : "primary"}
        command="chat send"
        disabled={isEmpty || isAttaching}
        onClick={() => {
          chat.focusComposer();
          onSend();
        }}
      />
    </div>
  );
}
