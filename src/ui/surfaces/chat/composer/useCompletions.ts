import { FileText, SquareSlash } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Mention, mentionAt, withChoice } from "../../../../domain/chat/view/completion.ts";
import { rank } from "../../../../domain/palette/rank.ts";
import type { Option } from "../../../frame/palette/Picker.tsx";
import { useAnswer } from "../../../frame/palette/useAnswer.ts";
import { callHost } from "../../../state/commands.ts";
import { t } from "../../../state/translate.ts";
import type { ChatModel } from "../ChatModel.ts";

const PAUSE_MS = 40;
const MOST_OPTIONS = 50;

interface Completion extends Option {
  readonly word: string;
}

function commandOptions(chat: ChatModel, query: string): Completion[] {
  const commands = chat.offer.value.commands.map((command) => ({ ...command, title: command.name }));
  return rank(commands, query).map(({ item: { name, hint, description }, marks }) => ({
    word: name,
    title: name,
    marks,
    detail: [hint, description].filter(Boolean).join("  "),
    icon: SquareSlash,
  }));
}

function fileOption(path: string, query: string): Completion {
  const cut = path.lastIndexOf("/", path.length - 2) + 1;
  const title = path.slice(cut);
  const marks = rank([{ title }], query)[0]?.marks ?? [];
  return { word: path, title, marks, detail: path.slice(0, cut), icon: FileText };
}

function noteFor({ kind }: Mention, problem: string | undefined): string {
  return problem ?? (kind === "file" ? t("No file has such a name.") : t("The agent has no such command."));
}

/** The list over a composer while an `@` file or a `/` command is typed. `caret` is null when it is not typed in. */
export function useCompletions(
  chat: ChatModel,
  text: string,
  caret: number | null,
  put: (text: string, caret: number) => void,
) {
  const [dismissedAt, setDismissedAt] = useState<number | null>(null);
  const [moved, setMoved] = useState({ query: "", index: 0 });
  const [awaited, setAwaited] = useState<string | null>(null);
  const lastFiles = useRef<ReadonlyArray<string>>([]);

  const found = caret === null ? null : mentionAt(text, caret);
  const mention = found?.start === dismissedAt ? null : found;
  const query = mention?.query ?? "";
  const isFile = mention?.kind === "file";
  const files = useAnswer(
    isFile ? query : null,
    () => callHost("chat files", { session: chat.session, query }),
    PAUSE_MS,
  );
  const isLoading = isFile && files.value === undefined && files.problem === undefined;
  // The last list stays while the next is on its way, so that it does not blink at each key.
  lastFiles.current = isLoading ? lastFiles.current : (files.value ?? []);

  const all =
    mention?.kind === "command"
      ? commandOptions(chat, query)
      : lastFiles.current.map((path) => fileOption(path, query));
  const options = all.slice(0, MOST_OPTIONS);
  const selected = moved.query === query ? Math.min(moved.index, options.length - 1) : 0;
  const select = (index: number) => setMoved({ query, index });

  function choose(index: number): void {
    const option = options[index];
    if (mention !== null && option !== undefined) {
      const completed = withChoice(text, mention, option.word);
      setMoved({ query: "", index: 0 });
      put(completed.text, completed.caret);
    }
  }

  useLayoutEffect(() => setDismissedAt((start) => (found?.start === start ? start : null)), [found?.start]);
  // Someone who types ahead of the host means the first of what it is about to list.
  useLayoutEffect(() => {
    if (awaited !== null && !isLoading) {
      setAwaited(null);
      if (awaited === text) {
        choose(0);
      }
    }
  }, [awaited, isLoading]);

  function onKey(event: KeyboardEvent): void {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    const move = { ArrowDown: 1, ArrowUp: -1 }[key];
    // A command that is typed in full needs no completing, so Enter sends it.
    const isWhole = key === "Enter" && !isFile && options[selected]?.word === query;
    const isChoosing = (key === "Enter" || key === "Tab") && !shiftKey && !isWhole;
    if (mention === null || ctrlKey || metaKey) {
      return;
    }

    if (key === "Escape") {
      setDismissedAt(mention.start);
    } else if (isChoosing && isLoading) {
      setAwaited(text);
    } else if (isChoosing && options.length > 0) {
      choose(Math.max(0, selected));
    } else if (move !== undefined && options.length > 0) {
      select((selected + move + options.length) % options.length);
    } else {
      return;
    }
    event.preventDefault();
  }

  const note =
    mention !== null && options.length === 0 && !isLoading ? noteFor(mention, files.problem) : null;
  return { options, selected: Math.max(0, selected), note, isFile, select, choose, onKey };
}
