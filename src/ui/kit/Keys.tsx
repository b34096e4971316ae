import "./Keys.css";
import { type Chord, chordLabels } from "../../domain/keys/chord.ts";
import { keyPlatform } from "../state/desktop.ts";

/** A chord as key caps. Get one from `chordFor`; without one it draws nothing. */
export function Keys({ chord }: { readonly chord: Chord | undefined }) {
  if (!chord) {
    return null;
  }
  return (
    <span class="keys">
      {chordLabels(chord, keyPlatform).map((label) => (
        <kbd key={label}>{label}</kbd>
      ))}
    </span>
  );
}
