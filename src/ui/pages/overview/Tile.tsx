import "./Tile.css";
import { useComputed } from "@preact/signals";
import { ArrowUpRight, Check, ChevronsDownUp, ChevronsUpDown, CornerDownRight, Reply } from "lucide-preact";
import type { Card } from "../../../domain/session/session.ts";
import { Branch } from "../../frame/project/Branch.tsx";
import { MachineLabel } from "../../frame/remote/MachineLabel.tsx";
import { CardBriefs } from "../../frame/sidebar/CardBriefs.tsx";
import { CardState, stateWords } from "../../frame/sidebar/CardState.tsx";
import { Sprite } from "../../frame/sidebar/Sprite.tsx";
import { Button } from "../../kit/Button.tsx";
import { isInTextField } from "../../state/keyboard.ts";
import { isUnreachable } from "../../state/machines.ts";
import { cardOf } from "../../state/panes.ts";
import { showSession } from "../../state/sessions.ts";
import { shortPath } from "../../state/shortPath.ts";
import { surroundings } from "../../state/surroundings.ts";
import { t } from "../../state/translate.ts";
import { usageBySession } from "../../state/usage.ts";
import { shortFolder } from "../../state/workspaces.ts";
import { beginReply } from "./drafts.ts";
import { Figures } from "./Figures.tsx";
import { LatestActions } from "./LatestActions.tsx";
import { glimpses } from "./live.ts";
import { QuestionView } from "./QuestionView.tsx";
import { ReplyField } from "./ReplyField.tsx";
import { Said } from "./Said.tsx";
import { expandedId, noteChosen, seenInput } from "./state.ts";

function Whereabouts({ card }: { readonly card: Card }) {
  const checkout = surroundings.value.get(card.id)?.checkout;
  const parent = card.parent ? cardOf(card.parent) : undefined;
  return (
    <div class="tile-place">
      {parent && (
        <span class="branch">
          <CornerDownRight size={12} role="img" aria-label={t("Started by")} />
          <span class="truncate">{parent.name}</span>
        </span>
      )}
      <MachineLabel card={card} />
      <span class="truncate" dir="rtl" title={card.cwd}>
        <bdi dir="ltr">{card.remote ? shortFolder(card) : shortPath(card.cwd)}</bdi>
      </span>
      {checkout && <Branch checkout={checkout} />}
    </div>
  );
}

function Actions({ card, isExpanded }: { readonly card: Card; readonly isExpanded: boolean }) {
  const session = card.id;
  return (
    <div class="tile-actions">
      {card.status.state === "done" && (
        <Button label={t("Mark as read")} icon={Check} command="seen" input={seenInput(card)} />
      )}
      {card.agent && (
        <Button
          label={t("Reply (or just type)")}
          icon={Reply}
          command="send"
          input={{ session }}
          onClick={() => beginReply(card)}
        />
      )}
      <Button
        label={t("Full reply and latest actions (Space)")}
        icon={isExpanded ? ChevronsDownUp : ChevronsUpDown}
        command="overview expand"
        input={{ session }}
        aria-expanded={isExpanded}
      />
      <Button
        label={t("Visit (Enter)")}
        icon={ArrowUpRight}
        command="focus"
        input={{ session }}
        onClick={() => showSession(session)}
      />
    </div>
  );
}

export interface TileProps {
  readonly card: Card;
  /** How many of the grid's tracks it takes. */
  readonly span: number;
  readonly isChosen: boolean;
}

export function Tile({ card, span, isChosen }: TileProps) {
  const { id, status, name } = card;
  const usage = useComputed(() => usageBySession.value.get(id)).value;
  const questions = useComputed(() => glimpses.value.get(id)?.questions).value ?? [];
  const isExpanded = useComputed(() => expandedId.value === id).value;

  function replyWithPaste(event: ClipboardEvent): void {
    if (!isInTextField(event)) {
      event.preventDefault();
      beginReply(card, event.clipboardData?.getData("text/plain"));
    }
  }

  return (
    <li
      class="tile"
      tabIndex={isChosen ? 0 : -1}
      aria-label={`${name}, ${stateWords(status.state)}`}
      aria-describedby="tile-keys"
      data-tile={id}
      data-state={isUnreachable(card) ? "idle" : status.state}
      data-span={span}
      data-chosen={isChosen}
      onFocusIn={() => noteChosen(id)}
      onPaste={replyWithPaste}
    >
      <div class="tile-head">
        <Sprite card={card} />
        <div class="tile-title">
          <button type="button" class="tile-name truncate" tabIndex={-1} onClick={() => showSession(id)}>
            {name}
          </button>
          <CardState card={card} />
        </div>
        <Whereabouts card={card} />
      </div>
      <Said card={card} isInFull={isExpanded || status.state === "done"} isAsking={questions.length > 0} />
      {questions.map((question) => (
        <QuestionView key={question.id} question={question} />
      ))}
      {isExpanded && <LatestActions session={id} />}
      <CardBriefs card={card} />
      <ReplyField card={card} />
      {(card.agent || usage) && <Figures agent={card.agent?.name ?? ""} usage={usage} />}
      <Actions card={card} isExpanded={isExpanded} />
    </li>
  );
}
