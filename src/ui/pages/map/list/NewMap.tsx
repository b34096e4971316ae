import { Plus, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button } from "../../../kit/Button.tsx";
import { Dialog } from "../../../kit/Dialog.tsx";
import { callHost, describeFailure } from "../../../state/commands.ts";
import { shownMapId } from "../../../state/map.ts";
import { cards } from "../../../state/sessions.ts";
import { shortPath } from "../../../state/shortPath.ts";
import { surroundings } from "../../../state/surroundings.ts";
import { t } from "../../../state/translate.ts";
import { Failure } from "../Failure.tsx";
import { SourceField } from "../SourceField.tsx";

const MOST_SUGGESTIONS = 3;

/** The repositories that sessions are in. */
function suggestedFolders(): string[] {
  const roots = cards.value.flatMap(({ id }) => surroundings.value.get(id)?.checkout?.root ?? []);
  return [...new Set(roots)].map((root) => shortPath(root));
}

export function NewMap({ onClose }: { onClose(): void }) {
  const [name, setName] = useState("");
  const [about, setAbout] = useState("");
  const [sources, setSources] = useState<ReadonlyArray<string>>([]);
  const [typed, setTyped] = useState("");
  const [usesAgent, setUsesAgent] = useState(true);
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();

  const source = [...new Set([...sources, typed.trim()])].filter((one) => one !== "");
  const input = { name: name.trim(), about: about.trim(), source, noAgent: !usesAgent, background: true };
  const canMake = input.name !== "";
  const suggestions = suggestedFolders().filter((folder) => !sources.includes(folder));

  function add(added: string): void {
    setSources([...new Set([...sources, added])]);
    setTyped("");
  }

  /** Its button is not disabled meanwhile, which would drop the keyboard. */
  async function make(): Promise<void> {
    if (isBusy) {
      return;
    }
    setBusy(true);
    try {
      shownMapId.value = (await callHost("map new", input)).id;
    } catch (thrown) {
      setFailure(describeFailure(thrown));
      setBusy(false);
    }
  }

  const actions = (
    <>
      <Button label={t("Cancel")} onClick={onClose} />
      <Button
        label={t("Make the map")}
        tone="primary"
        command="map new"
        input={input}
        disabled={!canMake}
        onClick={make}
      />
    </>
  );

  return (
    <Dialog title={t("New map")} class="map-form" actions={actions} onClose={onClose}>
      <label>
        {t("Name")}
        <input
          class="field"
          autofocus
          value={name}
          onInput={({ currentTarget }) => setName(currentTarget.value)}
          onKeyDown={({ key, isComposing }) => key === "Enter" && !isComposing && canMake && void make()}
        />
      </label>
      <label>
        {t("What is it?")}
        <textarea
          class="field"
          rows={3}
          placeholder={t("A tea shop. The code is in ~/src/shop, and it runs at https://shop.example.com")}
          value={about}
          onInput={({ currentTarget }) => setAbout(currentTarget.value)}
        />
        <span class="map-quiet">
          {t("Folders, repositories, Heroku apps and URLs named here become sources.")}
        </span>
      </label>
      <fieldset>
        <legend>{t("More sources")}</legend>
        <SourceField text={typed} onInput={setTyped} onAdd={add} />
        <div class="map-form-sources">
          {sources.map((one) => (
            <Button
              key={one}
              label={one}
              icon={X}
              tone="plain"
              onClick={() => setSources(sources.filter((other) => other !== one))}
            >
              <span class="visually-hidden">{t("Remove")}</span>
              <span class="truncate">{one}</span>
            </Button>
          ))}
          {suggestions.slice(0, MOST_SUGGESTIONS).map((folder) => (
            <Button key={folder} label={folder} icon={Plus} onClick={() => add(folder)}>
              <span class="visually-hidden">{t("Add")}</span>
              <span class="truncate">{folder}</span>
            </Button>
          ))}
        </div>
      </fieldset>
      <div class="map-form-agent">
        <div>
          <p id="map-uses-agent">{t("Have an agent complete and keep it")}</p>
          <p class="map-quiet">{t("Read-only runs. Without, the map follows manifests alone.")}</p>
        </div>
        <button
          type="button"
          role="switch"
          class="switch"
          aria-labelledby="map-uses-agent"
          aria-checked={usesAgent}
          onClick={() => setUsesAgent(!usesAgent)}
        />
      </div>
      <Failure text={failure} />
    </Dialog>
  );
}
