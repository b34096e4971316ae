import "./Button.css";
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, TargetedMouseEvent } from "preact";
import { buildManifest } from "../../domain/commands/buildManifest.ts";
import type { ManifestCommand } from "../../domain/commands/manifest.ts";
import { joinLine } from "../../domain/commands/splitLine.ts";
import { type CommandName, commandTable } from "../../domain/commands/table.ts";
import { runNamedCommand } from "../state/commands.ts";
import { chordFor } from "../state/keyboard.ts";
import { type Hint, hideTooltip, useTooltip } from "./Tooltip.tsx";

type Input = Readonly<Record<string, unknown>>;

export interface ButtonProps {
  /** Its name, in the tooltip and for a screen reader. Without children or an icon, also its text. */
  readonly label: string;
  /** The command that it runs, which the tooltip shows with its key. */
  readonly command?: CommandName;
  readonly input?: Input;
  /** Runs in place of the command. */
  readonly onClick?: (event: TargetedMouseEvent<HTMLButtonElement>) => void;
  readonly icon?: LucideIcon;
  readonly tone?: "quiet" | "plain" | "primary";
  readonly class?: string;
  readonly disabled?: boolean;
  readonly autofocus?: boolean;
  readonly tabIndex?: number;
  readonly "aria-haspopup"?: "menu" | "dialog";
  readonly "aria-expanded"?: boolean;
  readonly "aria-pressed"?: boolean;
  readonly children?: ComponentChildren;
}

const described = new Map<CommandName, ManifestCommand | undefined>();

function commandLine(command: CommandName, input: Input): string {
  if (!described.has(command)) {
    described.set(command, buildManifest(commandTable.filter(({ name }) => name === command))[0]);
  }
  const description = described.get(command);
  return `ember ${description ? joinLine(description, input) : command}`;
}

export function commandHint(label: string, command: CommandName, input: Input = {}): Hint {
  return { label, chord: chordFor(command, input), commandLine: commandLine(command, input) };
}

export function Button(props: ButtonProps) {
  const { label, command, input = {}, onClick, icon: Icon, tone = "quiet", children, ...rest } = props;
  const isIconOnly = Icon !== undefined && children === undefined;
  const tooltip = useTooltip(command ? commandHint(label, command, input) : { label });

  function press(event: TargetedMouseEvent<HTMLButtonElement>): void {
    hideTooltip();
    if (onClick) {
      onClick(event);
    } else if (command) {
      void runNamedCommand(command, input);
    }
  }

  return (
    <button
      {...rest}
      {...(command || isIconOnly ? tooltip : {})}
      type="button"
      class={`button ${props.class ?? ""}`}
      data-tone={tone}
      data-icon-only={isIconOnly}
      aria-label={isIconOnly ? label : undefined}
      // A click leaves the keyboard where it was, which is usually the terminal.
      onMouseDown={(event) => event.preventDefault()}
      onClick={press}
    >
      {Icon && <Icon size={16} strokeWidth={1.75} aria-hidden="true" />}
      {isIconOnly ? null : (children ?? label)}
    </button>
  );
}
