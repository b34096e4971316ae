import { AudioLines, Mic, Volume2, VolumeX } from "lucide-preact";
import { Button } from "../../kit/Button.tsx";
import { settings } from "../../state/settings.ts";
import { t } from "../../state/translate.ts";
import { hearing, isSpeaking } from "../../state/voice.ts";

/** For the title bar. Narration has a button only while it is on. */
export function VoiceButtons() {
  const isDictating = hearing.value?.purpose === "dictation";
  const narration = isSpeaking.value ? (
    <Button label={t("Stop reading this reply")} icon={VolumeX} command="narrate" input={{ state: "hush" }} />
  ) : (
    <Button label={t("Turn narration off")} icon={Volume2} command="narrate" />
  );

  return (
    <>
      {settings.value.voice.narrate && narration}
      <Button label={t("Dictate")} icon={Mic} command="dictate" aria-pressed={isDictating} />
    </>
  );
}

export function TalkButton() {
  const isTalking = hearing.value?.purpose === "talk";
  return (
    <Button
      label={t("Talk with the orchestrator")}
      icon={AudioLines}
      command="voice"
      aria-pressed={isTalking}
    />
  );
}
