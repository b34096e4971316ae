import { CirclePause, Hourglass, TriangleAlert } from "lucide-preact";
import { Banner } from "../../kit/Banner.tsx";
import { Button } from "../../kit/Button.tsx";
import { Prose } from "../../kit/Prose.tsx";
import { countWords } from "../../kit/words.ts";
import { timeSince } from "../../state/clock.ts";
import { locale, t } from "../../state/translate.ts";
import { model, status } from "./data.ts";
import { progressWords } from "./words.ts";

/** The one thing that keeps the map from being current: work under way, a failure, or a run held back. */
export function Notices() {
  if (model.value === null || status.value === null) {
    return null;
  }
  const name = model.value.id;
  const { progress, failure, held, draft } = status.value;
  const again = (label: string) => (
    <Button
      label={label}
      tone="plain"
      command={draft ? "map complete" : "map refresh"}
      input={{ name, background: true }}
    />
  );

  // Ember's own checks come every few minutes and are brief, so they must not push the canvas about.
  if (progress && (progress.agent !== null || model.value.parts.length === 0)) {
    const cancel = <Button label={t("Cancel")} tone="plain" command="map cancel" input={{ name }} />;
    const steps = progress.steps > 0 ? countWords(progress.steps, "1 step", "{count} steps") : "";
    return (
      <Banner icon={Hourglass} actions={cancel}>
        <span class="map-progress">
          {progressWords(progress)}
          <span class="map-quiet truncate" aria-live="off">
            {[steps, progress.activity].filter((text) => text !== "").join(" · ")}
          </span>
        </span>
      </Banner>
    );
  }
  if (failure) {
    const time = new Date(failure.retryAt).toLocaleTimeString(locale.value, {
      hour: "numeric",
      minute: "2-digit",
    });
    return (
      <Banner icon={TriangleAlert} tone="error" actions={again(t("Try again"))}>
        <p>
          <Prose text={failure.message} /> {t("The map is as it was.")}{" "}
          {timeSince(failure.retryAt) < 0 &&
            t("Ember waits until {time} before it tries by itself.", { time })}
        </p>
      </Banner>
    );
  }
  if (held) {
    return (
      <Banner icon={CirclePause} actions={again(t("Update now"))}>
        <p>
          <Prose text={held} />
        </p>
      </Banner>
    );
  }
  return null;
}
