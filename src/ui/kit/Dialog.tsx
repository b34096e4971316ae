import "./Dialog.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useEntrance } from "./useSpring.ts";

export interface DialogProps {
  readonly title: string;
  /** No heading and no padding, for content that fills it. */
  readonly bare?: boolean;
  readonly class?: string;
  /** Buttons for its foot. */
  readonly actions?: ComponentChildren;
  /** On Esc, or a press outside. Stop rendering it to close it. */
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

/** Chromium gives a field its focus back without its caret, and then nothing can be typed there. */
function rememberCaret(): () => void {
  const field = document.activeElement;
  const isField = field instanceof HTMLTextAreaElement || field instanceof HTMLInputElement;
  if (!isField || field.selectionStart === null) {
    return () => {};
  }
  const { selectionStart, selectionEnd } = field;
  return () => field === document.activeElement && field.setSelectionRange(selectionStart, selectionEnd);
}

/** A modal. The keyboard goes to its `autofocus` element, and Ember's own keys rest while it is open. */
export function Dialog({ title, bare = false, actions, onClose, children, ...rest }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  useEntrance(element, 8);
  useLayoutEffect(() => {
    const dialog = element.current;
    const restoreCaret = rememberCaret();
    dialog?.showModal();
    // Closing it, as against only removing it, is what gives the keyboard back.
    return () => {
      dialog?.close();
      restoreCaret();
    };
  }, []);

  return (
    <dialog
      ref={element}
      class={`dialog ${rest.class ?? ""}`}
      aria-label={title}
      onCancel={(event) => {
        event.preventDefault();
        onClose();
      }}
      onMouseDown={(event) => {
        if (event.target === event.currentTarget) {
          event.preventDefault();
          onClose();
        }
      }}
    >
      {bare ? (
        children
      ) : (
        <div class="dialog-body">
          <h2>{title}</h2>
          {children}
          {actions && <div class="dialog-actions">{actions}</div>}
        </div>
      )}
    </dialog>
  );
}
