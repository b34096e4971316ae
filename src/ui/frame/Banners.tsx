import "./Banners.css";
import { CircleArrowUp, DatabaseZap, FileWarning, Unplug } from "lucide-preact";
import { Banner } from "../kit/Banner.tsx";
import { Button } from "../kit/Button.tsx";
import { Prose } from "../kit/Prose.tsx";
import { useLasting } from "../kit/useLasting.ts";
import { areTerminalsUp, isControlUp, offeredUpdate, storeTrouble, welcome } from "../state/host.ts";
import { config } from "../state/settings.ts";
import { shortPath } from "../state/shortPath.ts";
import { t } from "../state/translate.ts";

const NOTICEABLE_DROP_MS = 400;
const LONG_DROP_MS = 8000;

function ConfigBanner() {
  const { problem } = config.value;
  if (!problem || !welcome.value) {
    return null;
  }

  const isError = problem.severity === "error";
  const file = shortPath(welcome.value.configFile);
  return (
    <Banner icon={FileWarning} tone={isError ? "error" : "quiet"}>
      <p>
        <strong>{t("{file}, line {line}:", { file, line: problem.line })}</strong>{" "}
        <Prose text={problem.message} />
      </p>
      {problem.lineText.trim() !== "" && (
        <code class="config-line truncate" data-line={problem.line}>
          {problem.lineText.trim()}
        </code>
      )}
      <p class="banner-note">
        {isError ? t("The last good settings stay until you fix it.") : t("The rest of the file applies.")}
      </p>
    </Banner>
  );
}

function UpdateBanner() {
  if (offeredUpdate.value === null) {
    return null;
  }

  const dismiss = () => {
    offeredUpdate.value = null;
  };
  const actions = (
    <>
      <Button label={t("Restart")} tone="plain" command="host restart" />
      <Button label={t("Later")} onClick={dismiss} />
    </>
  );
  return (
    <Banner icon={CircleArrowUp} actions={actions}>
      <p>
        <strong>{t("Ember {version} is ready.", { version: offeredUpdate.value })}</strong>{" "}
        {t("Restart when it suits you. That ends what every session is running.")}
      </p>
    </Banner>
  );
}

function StoreBanner() {
  const trouble = storeTrouble.value;
  if (trouble === null) {
    return null;
  }

  const dismiss = () => {
    storeTrouble.value = null;
  };
  const { note, action } = {
    unwritable: {
      note: t("Sessions go on. Changes to their cards are saved once it is mended."),
      action: null,
    },
    damaged: {
      note: t("Restart when it suits you. That ends what every session is running."),
      action: <Button label={t("Restart")} tone="plain" command="host restart" />,
    },
    repaired: { note: null, action: <Button label={t("Dismiss")} onClick={dismiss} /> },
  }[trouble.kind];
  return (
    <Banner icon={DatabaseZap} tone={trouble.kind === "repaired" ? "quiet" : "error"} actions={action}>
      <p>
        <Prose text={trouble.message} />
      </p>
      {note && <p class="banner-note">{note}</p>}
    </Banner>
  );
}

export function Banners() {
  return (
    <div class="banners">
      <StoreBanner />
      <ConfigBanner />
      <UpdateBanner />
    </div>
  );
}

/** It floats, so that a dropped connection resizes no terminal. */
export function ReconnectBanner() {
  const isDown = !isControlUp.value || !areTerminalsUp.value;
  const isNoticeable = useLasting(isDown, NOTICEABLE_DROP_MS);
  const isLong = useLasting(isDown, LONG_DROP_MS);
  if (!isNoticeable) {
    return null;
  }

  const advice = isLong
    ? t("If the host has stopped, run `ember` to start it.")
    : t("What you type in a terminal now is not sent.");
  return (
    <div class="reconnect-banner">
      <Banner icon={Unplug}>
        <p>
          <strong>{t("Reconnecting…")}</strong> <Prose text={advice} />
        </p>
      </Banner>
    </div>
  );
}
