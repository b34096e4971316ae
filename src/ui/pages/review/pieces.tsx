/** Small parts that the tabs share. */
import { CircleAlert, ExternalLink } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { ChangedFile } from "../../../domain/review/diff.ts";
import { spelledOut } from "../../../domain/review/view/pieces.ts";
import { Button, type ButtonProps } from "../../kit/Button.tsx";
import { EmptyState } from "../../kit/EmptyState.tsx";
import { Menu, type MenuProps } from "../../kit/Menu.tsx";
import { Prose } from "../../kit/Prose.tsx";
import { SLOW_LOAD_MS, useLasting } from "../../kit/useLasting.ts";
import { useMenu } from "../../kit/useMenu.ts";
import { desktop } from "../../state/desktop.ts";
import { locale, numberWords, t } from "../../state/translate.ts";
import type { Query } from "./Query.ts";

export function Loading({ title }: { readonly title: string }) {
  return useLasting(true, SLOW_LOAD_MS) ? <EmptyState pose="idle" title={title} text="" /> : null;
}

/** Fills a view whose query has no answer. */
export function Unanswered<Answer>({ query }: { readonly query: Query<Answer> }) {
  const failure = query.failure.value;
  return failure === undefined ? (
    <Loading title={t("Reading…")} />
  ) : (
    <EmptyState pose="error" title={t("This could not be read")} text={failure}>
      <Button label={t("Try again")} tone="plain" onClick={query.retry} />
    </EmptyState>
  );
}

export function Failure({
  text,
  children,
}: {
  readonly text: string | null;
  readonly children?: ComponentChildren;
}) {
  return text === null ? null : (
    <div class="review-failure" role="alert">
      <CircleAlert size={16} strokeWidth={1.75} aria-hidden="true" />
      <div>
        <p>
          <Prose text={text} />
        </p>
        {children && <div class="review-buttons">{children}</div>}
      </div>
    </div>
  );
}

/** The folders give way before the name does. */
export function FilePath({ path }: { readonly path: string }) {
  const start = path.lastIndexOf("/") + 1;
  return (
    <span class="review-path" title={spelledOut(path)}>
      <span class="truncate">{spelledOut(path.slice(0, start))}</span>
      <strong class="truncate">{spelledOut(path.slice(start))}</strong>
    </span>
  );
}

export function StatusMark({ status }: Pick<ChangedFile, "status">) {
  return (
    <span class="review-status" data-status={status} role="img" aria-label={t(status)} title={t(status)}>
      {status.charAt(0).toUpperCase()}
    </span>
  );
}

export function LineCounts({ additions, deletions }: Pick<ChangedFile, "additions" | "deletions">) {
  return (
    <span class="review-counts">
      {additions > 0 && <span data-tone="success">+{numberWords(additions)}</span>}
      {deletions > 0 && <span data-tone="danger">−{numberWords(deletions)}</span>}
    </span>
  );
}

/** A check's address is whatever its service gave, so only the web's are opened. */
export function WebLink({ url, label }: { readonly url: string | null; readonly label: string }) {
  if (url === null || !/^https?:\/\//i.test(url)) {
    return null;
  }
  const host = URL.canParse(url) ? new URL(url).host : url;
  return (
    <Button label={`${label} (${host})`} icon={ExternalLink} onClick={() => desktop.openExternal(url)} />
  );
}

interface MenuButtonProps extends Omit<ButtonProps, "onClick"> {
  /** Called only while it is open. */
  menu(): Pick<MenuProps, "items" | "note">;
}

export function MenuButton({ menu, ...button }: MenuButtonProps) {
  const { anchor, opener, closeMenu } = useMenu();
  return (
    <>
      <Button {...button} {...opener} />
      {anchor && <Menu anchor={anchor} label={button.label} {...menu()} onClose={closeMenu} />}
    </>
  );
}

export function sizeWords(bytes: number): string {
  const power = Math.min(2, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  const unit = ["byte", "kilobyte", "megabyte"][power];
  const unitDisplay = power === 0 ? "long" : "short";
  return (bytes / 1000 ** power).toLocaleString(locale.value, {
    style: "unit",
    unit,
    unitDisplay,
    maximumFractionDigits: 1,
  });
}
