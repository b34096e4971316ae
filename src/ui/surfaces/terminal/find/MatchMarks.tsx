import type { Match } from "../../../../domain/history/search.ts";
import type { Pane } from "../../../state/panes.ts";
import { useTrackMarks } from "../history/useTrackMarks.ts";
import { finderOf } from "./Finder.ts";

const NONE: ReadonlyArray<Match> = [];

/** A dot on the scrollbar for each match. Of thousands, the window has only some, and so marks none. */
export function MatchMarks({ pane }: { readonly pane: Pane }) {
  const found = finderOf(pane).found.value;
  const marks = useTrackMarks(
    pane,
    found !== null && found.matches.length === found.total ? found.matches : NONE,
  );
  return (
    <>
      {marks.map(({ top }) => (
        <div key={top} class="match-mark" style={{ top }} />
      ))}
    </>
  );
}
