import { Check, type LucideIcon } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { Chord } from "../../domain/keys/chord.ts";
import { Keys } from "./Keys.tsx";
import { Popover, type PopoverProps } from "./Popover.tsx";

/** Letters that come closer together than this are one word to look for. */
const TYPING_MS = 800;

export interface MenuItem {
  readonly label: string;
  readonly detail?: string;
  readonly icon?: LucideIcon;
  readonly chord?: Chord | undefined;
  readonly disabled?: boolean;
  /** Set on each item of a menu that is a choice of one. */
  readonly isChosen?: boolean;
  run(): void;
}

export interface MenuProps extends Omit<PopoverProps, "children"> {
  readonly items: ReadonlyArray<MenuItem>;
  /** Quiet text below the items. */
  readonly note?: string | undefined;
}

export function Menu({ items, note, ...popover }: MenuProps) {
  const element = useRef<HTMLDivElement>(null);
  const choices = () => [...(element.current?.querySelectorAll<HTMLElement>("button:enabled") ?? [])];
  const typed = useRef({ text: "", at: 0 });
  useEffect(() => (choices().find(({ ariaChecked }) => ariaChecked === "true") ?? choices()[0])?.focus(), []);

  function findTyped({ key, timeStamp }: KeyboardEvent): HTMLElement | undefined {
    const text = (timeStamp - typed.current.at < TYPING_MS ? typed.current.text : "") + key.toLowerCase();
    typed.current = { text, at: timeStamp };
    const placeIn = (choice: HTMLElement) => choice.textContent.toLowerCase().indexOf(text);
    return (
      choices().find((choice) => placeIn(choice) === 0) ?? choices().find((choice) => placeIn(choice) > 0)
    );
  }

  function moveFocus(event: KeyboardEvent): void {
    const all = choices();
    const current = all.indexOf(document.activeElement as HTMLElement);
    const index = { ArrowDown: current + 1, ArrowUp: current - 1, Home: 0, End: -1 }[event.key];
    if (index !== undefined) {
      event.preventDefault();
      all.at(index % all.length)?.focus();
    } else if (/^\S$/u.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey)) {
      findTyped(event)?.focus();
    }
  }

  function choose(item: MenuItem): void {
    popover.onClose();
    item.run();
  }

  return (
    <Popover {...popover}>
      <div ref={element} role="menu" aria-label={popover.label} class="menu" onKeyDown={moveFocus}>
        {items.map((item, index) => (
          <button
            key={index}
            type="button"
            {...(item.isChosen === undefined
              ? { role: "menuitem" }
              : { role: "menuitemradio", "aria-checked": item.isChosen })}
            class="menu-item"
            disabled={item.disabled}
            onPointerMove={(event) => event.currentTarget.focus()}
            onClick={() => choose(item)}
          >
            {item.icon && <item.icon size={16} strokeWidth={1.75} aria-hidden="true" />}
            <span class="menu-item-label truncate">{item.label}</span>
            {item.detail && <span class="menu-item-detail truncate">{item.detail}</span>}
            <Keys chord={item.chord} />
            {item.isChosen !== undefined && <Check class="menu-item-tick" size={14} aria-hidden="true" />}
          </button>
        ))}
      </div>
      {note && <p class="menu-note">{note}</p>}
    </Popover>
  );
}
