import { RotateCcw } from "lucide-preact";
import type { ComponentType } from "preact";
import { useRef } from "preact/hooks";
import type { SettingEntry } from "../../../domain/config/tabs.ts";
import { knownTools } from "../../../domain/todo/check/tools.ts";
import { Button } from "../../kit/Button.tsx";
import { Prose } from "../../kit/Prose.tsx";
import { t, tReceived } from "../../state/translate.ts";
import { AgentList } from "./AgentList.tsx";
import { Choices, JsonField, NumberField, Switch, TextField } from "./controls.tsx";
import { FontPicker } from "./FontPicker.tsx";
import { ToolList } from "./ToolList.tsx";
import { type ControlProps, useSetting } from "./useSetting.ts";

/** Saved while it is dragged, this slider would move away from under the pointer. */
function SidebarWidth({ setting }: ControlProps) {
  return <NumberField setting={setting} savesOnRelease />;
}

const OWN_CONTROLS = new Map<string, ComponentType<ControlProps>>([
  ["font.family", FontPicker],
  ["font.uiFamily", FontPicker],
  ["window.sidebarWidth", SidebarWidth],
  ["agent.default", AgentList],
  ...Object.keys(knownTools).map((source) => [`todo.${source}Tools`, ToolList] as const),
]);

/** Every setting gets a control from its schema, so one that is added later needs nothing here. */
function controlFor({ key, shape }: SettingEntry): ComponentType<ControlProps> {
  const own = OWN_CONTROLS.get(key);
  if (own) {
    return own;
  }
  switch (shape.type) {
    case "boolean":
      return Switch;
    case "number":
    case "integer":
      return NumberField;
    case "string":
      return shape.enum ? Choices : TextField;
    default:
      return JsonField;
  }
}

export function SettingRow({ entry }: { readonly entry: SettingEntry }) {
  const setting = useSetting(entry);
  const Control = controlFor(entry);
  const control = useRef<HTMLDivElement>(null);

  function reset(): void {
    // The button is about to go, and must not take the keyboard with it.
    control.current?.querySelector<HTMLElement>("input, button")?.focus();
    setting.reset();
  }

  return (
    <div
      class="setting"
      data-setting={entry.key}
      data-wide={Control === JsonField || Control === AgentList || Control === ToolList}
    >
      <div class="setting-text">
        <div class="setting-name">
          <span id={setting.labelId}>{tReceived(entry.label)}</span>
          <code>{entry.key}</code>
          {/* Resetting a map would throw away what the user wrote in it. */}
          {!setting.isDefault && Control !== JsonField && (
            <Button
              label={t("Reset {key} to its default", { key: entry.key })}
              icon={RotateCcw}
              command="unset"
              input={{ path: entry.key }}
              onClick={reset}
            />
          )}
        </div>
        <p id={setting.aboutId} class="setting-note">
          <Prose text={tReceived(entry.shape.description ?? "")} />
        </p>
      </div>
      <div ref={control} class="setting-control">
        <Control setting={setting} />
      </div>
      {setting.error !== null && (
        <p role="alert" class="setting-error">
          {tReceived(setting.error)}
        </p>
      )}
    </div>
  );
}
