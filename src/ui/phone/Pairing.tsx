import { useState } from "preact/hooks";
import { pairingCodeIn } from "../../domain/device/address.ts";
import { suggestedName } from "../../domain/device/device.ts";
import { routes } from "../../domain/host/routes.ts";
import { limits } from "../../domain/limits.ts";
import { useAttempt } from "../frame/workspace/useAttempt.ts";
import { Button } from "../kit/Button.tsx";
import { CopyButton } from "../kit/CopyButton.tsx";
import { EmptyState } from "../kit/EmptyState.tsx";
import { t } from "../state/translate.ts";
import { standing, TOKEN_KEY } from "./connect.ts";
import { goHome } from "./route.ts";

const REQUEST_LIMIT_MS = 15_000;

/** Only Safari has this. An app on an iPhone's Home Screen shares no storage with it. */
const isSafariTab = "standalone" in navigator && navigator.standalone === false;

async function pair(code: string | null, name: string): Promise<void> {
  if (code === null) {
    throw new Error(t("That is not a pairing link. Copy the whole of it."));
  }
  const response = await fetch(`${routes.pair}?${new URLSearchParams({ name })}`, {
    method: "POST",
    headers: { authorization: `Bearer ${code}` },
    signal: AbortSignal.timeout(REQUEST_LIMIT_MS),
  }).catch(() => null);

  if (response?.status === 401) {
    throw new Error(t("This code has been used or has expired. Show a new one on the computer."));
  }
  if (!response?.ok) {
    throw new Error(t("Ember did not answer. Check that the phone is on in Settings › Labs."));
  }
  localStorage.setItem(TOKEN_KEY, ((await response.json()) as { token: string }).token);
  goHome();
  location.reload();
}

/** A code is spent by a tap and not by opening its link, which a scanner's preview also does. */
export function Pairing({ code }: { readonly code: string | null }) {
  const [name, setName] = useState(suggestedName(navigator.userAgent));
  const [link, setLink] = useState("");
  const { isBusy, problem, attempt } = useAttempt();

  function submit(event: Event): void {
    event.preventDefault();
    attempt(() => pair(code ?? pairingCodeIn(link), name));
  }

  const isRevoked = standing.value === "revoked" && code === null;
  const advice =
    code === null
      ? t("On the computer, open Settings › Labs and scan its code, or paste the code's link here.")
      : t("It will be able to read your sessions, answer their questions and reply to agents.");

  return (
    <main class="phone-pairing">
      <h1 class="visually-hidden">Ember</h1>
      <EmptyState
        pose={isRevoked ? "error" : "done"}
        title={isRevoked ? t("This device is no longer paired") : t("Pair this device")}
        text={advice}
      />
      <form onSubmit={submit}>
        {code === null && (
          <label>
            {t("Pairing link")}
            <input
              class="field"
              inputMode="url"
              autocomplete="off"
              autocapitalize="off"
              value={link}
              onInput={(event) => setLink(event.currentTarget.value)}
            />
          </label>
        )}
        <label>
          {t("Name")}
          <input
            class="field"
            maxLength={limits.deviceNameCharacters}
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        {problem && <p role="alert">{problem}</p>}
        <button type="submit" class="button" data-tone="primary" disabled={isBusy}>
          {t("Pair")}
        </button>
        {standing.value === "paired" && <Button label={t("It is paired already")} onClick={goHome} />}
        {code !== null && isSafariTab && (
          <p class="phone-note">
            {t(
              "For the Home Screen, do not pair here. Copy the link, add this page, and paste it in the app.",
            )}
            <CopyButton label={t("Copy the link")} text={location.href} />
          </p>
        )}
      </form>
    </main>
  );
}
