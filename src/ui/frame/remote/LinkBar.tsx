import "./remote.css";
import { ServerOff, ShieldQuestion } from "lucide-preact";
import type { Machine } from "../../../domain/remote/machine.ts";
import type { Card } from "../../../domain/session/session.ts";
import { Banner } from "../../kit/Banner.tsx";
import { Button } from "../../kit/Button.tsx";
import { Prose } from "../../kit/Prose.tsx";
import { useLasting } from "../../kit/useLasting.ts";
import { isUnreachable, machines } from "../../state/machines.ts";
import { t, tReceived } from "../../state/translate.ts";
import { MachineActions } from "./MachineActions.tsx";
import { SshQuestion } from "./SshQuestion.tsx";

/** A click that was meant for what was here a moment ago must not approve this. */
const ARMING_MS = 500;

type Remote = NonNullable<Card["remote"]>;

function Unreachable({ machine }: { readonly machine: Machine }) {
  const { name, reason, prompt } = machine;
  return (
    <Banner icon={ServerOff} actions={<MachineActions machine={machine} />}>
      <p>
        <strong>{t("{name} is not connected.", { name })}</strong>{" "}
        {t("Nothing has been ended there. What you type now is not sent.")}
      </p>
      {prompt ? (
        <SshQuestion key={prompt.id} name={name} prompt={prompt} />
      ) : (
        <p class="machine-reason">
          <Prose text={reason === "" ? t("Connecting…") : tReceived(reason)} />
        </p>
      )}
    </Banner>
  );
}

/** That machine's own gate asks, so it stays apart from this one's approvals, and says where it is from. */
function Approval({ machine, approval }: Required<Omit<Remote, "link">>) {
  const isArmed = useLasting(true, ARMING_MS);
  return (
    <Banner icon={ShieldQuestion}>
      <p>
        <strong>{t("Ember on {name} asks:", { name: machine })}</strong> {tReceived(approval.text)}
      </p>
      <div class="ssh-question">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
        {approval.detail !== "" && <pre tabIndex={0}>{approval.detail}</pre>}
        <div class="machine-actions">
          {approval.options.map((option, index) => (
            <Button
              key={option}
              label={tReceived(option)}
              tone="plain"
              disabled={!isArmed}
              command="answer"
              input={{ question: approval.id, option: `#${index + 1}` }}
            />
          ))}
        </div>
      </div>
    </Banner>
  );
}

/** Over the foot of a remote session, so that its terminal keeps its size. */
export function LinkBar({ card }: { readonly card: Card }) {
  const machine = machines.value.find(({ name }) => name === card.remote?.machine);
  const approval = card.remote?.approval;
  if (machine === undefined || (!isUnreachable(card) && approval === undefined)) {
    return null;
  }
  return (
    <div class="link-bar">
      {isUnreachable(card) || approval === undefined ? (
        <Unreachable machine={machine} />
      ) : (
        <Approval key={approval.id} machine={machine.name} approval={approval} />
      )}
    </div>
  );
}
