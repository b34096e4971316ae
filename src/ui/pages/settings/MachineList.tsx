import "./MachineList.css";
import { Plus, Server, ServerOff } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Machine } from "../../../domain/remote/machine.ts";
import { MachineActions } from "../../frame/remote/MachineActions.tsx";
import { SshQuestion } from "../../frame/remote/SshQuestion.tsx";
import { useAttempt } from "../../frame/workspace/useAttempt.ts";
import { Button } from "../../kit/Button.tsx";
import { Prose } from "../../kit/Prose.tsx";
import { countWords } from "../../kit/words.ts";
import { callHost, runCommand } from "../../state/commands.ts";
import { linkWords, machines } from "../../state/machines.ts";
import { showToast } from "../../state/toasts.ts";
import { t, tReceived } from "../../state/translate.ts";

/** The same in every language: a name and a host take only Latin letters. */
const EXAMPLE = { name: "build", target: "me@build.example.com" };

/** Its sessions go on there, so adding it again brings every card back. */
async function remove({ name, target }: Machine): Promise<void> {
  if (await runCommand("remote remove", { name })) {
    showToast({
      tone: "info",
      message: t("Removed {name}. Its sessions go on there.", { name }),
      action: { label: t("Undo"), run: () => void runCommand("remote add", { name, target }) },
    });
  }
}

function MachineRow({ machine }: { readonly machine: Machine }) {
  const { name, target, state, reason, version, sessions, prompt } = machine;
  const Icon = state === "connected" ? Server : ServerOff;
  const facts = [
    target,
    ...(version === null ? [] : [t("Ember {version}", { version })]),
    ...(sessions === 0 ? [] : [countWords(sessions, "1 session", "{count} sessions")]),
  ];

  return (
    <li class="machine" data-machine={name} data-link={state}>
      <Icon size={16} strokeWidth={1.75} aria-hidden="true" />
      <div>
        <p>
          <strong>{name}</strong>{" "}
          <span class="machine-state" role="status">
            {linkWords(state)}
          </span>
        </p>
        <p class="machine-reason">{facts.join(" · ")}</p>
      </div>
      <div class="machine-actions">
        <MachineActions machine={machine} />
        {state === "connected" && (
          <>
            <Button label={t("New session")} tone="plain" command="new" input={{ on: name }} />
            <Button label={t("Disconnect")} command="remote disconnect" input={{ name }} />
          </>
        )}
        <Button
          label={t("Remove")}
          command="remote remove"
          input={{ name }}
          onClick={() => void remove(machine)}
        />
      </div>
      {prompt && <SshQuestion key={prompt.id} name={name} prompt={prompt} />}
      {!prompt && reason !== "" && (
        <p class="machine-reason">
          <Prose text={tReceived(reason)} />
        </p>
      )}
    </li>
  );
}

function AddMachine() {
  const [name, setName] = useState("");
  const [target, setTarget] = useState("");
  const { isBusy, problem, attempt } = useAttempt();

  function add(event: Event): void {
    event.preventDefault();
    attempt(async () => {
      await callHost("remote add", { name, target });
      setName("");
      setTarget("");
    });
  }

  const plain = { class: "field", spellcheck: false, autocomplete: "off", autocapitalize: "off" } as const;
  return (
    <form class="machine-form" aria-label={t("Add a machine")} onSubmit={add}>
      <label>
        {t("Name")}
        <input
          {...plain}
          placeholder={EXAMPLE.name}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </label>
      <label>
        {t("ssh target")}
        <input
          {...plain}
          placeholder={EXAMPLE.target}
          value={target}
          onInput={(event) => setTarget(event.currentTarget.value)}
        />
      </label>
      <button
        type="submit"
        class="button"
        data-tone="plain"
        disabled={isBusy || !name.trim() || !target.trim()}
      >
        <Plus size={16} strokeWidth={1.75} aria-hidden="true" />
        {t("Add")}
      </button>
      {problem && (
        <p role="alert" class="setting-error">
          <Prose text={problem} />
        </p>
      )}
    </form>
  );
}

export function MachineList() {
  return (
    <section class="machines" aria-label={t("Machines")}>
      <p class="setting-note">
        {t(
          "Sessions on another machine sit in this sidebar. Ember reaches it with your own ssh, config and keys, opens no port, and gives it no rights over this one.",
        )}
      </p>
      {machines.value.length === 0 ? (
        <p class="settings-aside">{t("No machines yet. Add one that you can reach with ssh.")}</p>
      ) : (
        <ul>
          {machines.value.map((machine) => (
            <MachineRow key={machine.name} machine={machine} />
          ))}
        </ul>
      )}
      <AddMachine />
    </section>
  );
}
