import { signal } from "@preact/signals";
import { readRemoteId } from "../../domain/remote/ids.ts";
import type { LinkState, Machine } from "../../domain/remote/machine.ts";
import type { Card } from "../../domain/session/session.ts";
import { cards } from "./sessions.ts";
import { t } from "./translate.ts";

export const machines = signal<ReadonlyArray<Machine>>([]);

/** Its machine cannot be reached, so what its card says is only what was last heard. */
export function isUnreachable({ remote }: Pick<Card, "remote">): boolean {
  return remote !== undefined && remote.link !== "connected";
}

/** For the id of a session, a question or a document. This machine's own can be answered on any card. */
export function isOutOfReach(id: string): boolean {
  const machine = readRemoteId(id)?.machine;
  return (
    machine !== undefined &&
    cards.value.some((card) => card.remote?.machine === machine && isUnreachable(card))
  );
}

export function linkWords(state: LinkState): string {
  return {
    connected: t("connected"),
    connecting: t("connecting"),
    asking: t("signing in"),
    installing: t("installing"),
    offline: t("offline"),
    signIn: t("signed out"),
    missing: t("not installed"),
    mismatch: t("incompatible"),
    paused: t("disconnected"),
  }[state];
}
