import { Folder, GitBranch, Globe, Server, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { SourceStatus } from "../../../../domain/map/source.ts";
import { Button } from "../../../kit/Button.tsx";
import { agoWords } from "../../../kit/words.ts";
import { callHost, describeFailure, runCommand } from "../../../state/commands.ts";
import { shortPath } from "../../../state/shortPath.ts";
import { t } from "../../../state/translate.ts";
import { model, status } from "../data.ts";
import { Failure } from "../Failure.tsx";
import { Section, SourceHealth } from "../pieces.tsx";
import { SourceField } from "../SourceField.tsx";
import { CompleteButton } from "./FlowsPane.tsx";

const ICONS = { folder: Folder, github: GitBranch, heroku: Server, url: Globe };

function SourceEntry({ name, source }: { readonly name: string; readonly source: SourceStatus }) {
  const [isAsking, setAsking] = useState(false);
  const Icon = ICONS[source.kind];
  const prefix = source.kind === "github" || source.kind === "heroku" ? `${source.kind}:` : "";
  const address = prefix + shortPath(source.address);
  const input = { name, source: source.id };

  return (
    <li class="map-entry" data-source={source.kind}>
      <div class="map-entry-head">
        <Icon size={16} strokeWidth={1.75} aria-hidden="true" />
        <h4>{address}</h4>
        <Button
          label={t("Remove {address}", { address })}
          icon={Trash2}
          command="map source remove"
          input={input}
          aria-expanded={isAsking}
          onClick={() => setAsking(!isAsking)}
        />
      </div>
      <SourceHealth source={source} />
      <p class="map-quiet">
        {source.checkedAt === null
          ? t("Not checked yet")
          : t("Checked {when}", { when: agoWords(source.checkedAt) })}
      </p>
      {isAsking && (
        <>
          <p>{t("Parts that are only there leave the map.")}</p>
          <div class="map-actions">
            <Button label={t("Remove")} tone="plain" command="map source remove" input={input} />
            <Button label={t("Keep")} onClick={() => setAsking(false)} />
          </div>
        </>
      )}
    </li>
  );
}

export function SourcesPane() {
  const [text, setText] = useState("");
  const [failure, setFailure] = useState<string>();
  const name = model.value?.id ?? "";
  const { sources = [], warnings = [], usesAgent } = status.value ?? {};

  async function add(source: string): Promise<void> {
    try {
      await callHost("map source add", { name, source });
      setText("");
      setFailure(undefined);
      if (!status.peek()?.progress) {
        void runCommand("map refresh", { name, background: true });
      }
    } catch (thrown) {
      setFailure(describeFailure(thrown));
    }
  }

  return (
    <>
      <SourceField map={name} text={text} onInput={setText} onAdd={add} />
      <Failure text={failure} />
      <ul class="map-pane-list map-entries">
        {sources.map((source) => (
          <SourceEntry key={source.id} name={name} source={source} />
        ))}
        <li>
          <Section title={t("Not read by the scan")} rows={warnings} />
        </li>
      </ul>
      <p class="map-quiet">
        {usesAgent
          ? t("An agent updates this map when its sources change.")
          : t("This map follows its manifests, with no agent.")}
      </p>
      <CompleteButton />
    </>
  );
}
