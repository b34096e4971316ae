/** A layout is the host's. So that the next key reaches the right pane, the window shows a change first. */
import { effect, signal } from "@preact/signals";
import type { Card, Layout, SessionId } from "../../domain/session/session.ts";
import { cards } from "./sessions.ts";

/** If the card has not followed the host's answer by then, someone else changed the layout too. */
const PATIENCE_MS = 500;

interface Foreseen {
  readonly layout: Layout;
  /** The panes that it describes. A split or a close makes it void. */
  readonly panes: string;
}

const foreseen = signal<ReadonlyMap<SessionId, Foreseen>>(new Map());

export function layoutOf(card: Card): Layout | null {
  const ahead = foreseen.value.get(card.id);
  return ahead?.panes === card.panes.join() ? ahead.layout : card.layout;
}

function isAlike(left: Layout, right: Layout): boolean {
  const describe = ({ active, zoomed, broadcast, shares }: Layout) =>
    [active, zoomed, broadcast, ...shares.map((share) => share.toFixed(4))].join();
  return describe(left) === describe(right);
}

async function untilCardShows(session: SessionId, layout: Layout): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const timer = setTimeout(resolve, PATIENCE_MS);
  const stop = effect(() => {
    const shown = cards.value.find((card) => card.id === session)?.layout;
    if (!shown || isAlike(shown, layout)) {
      resolve();
    }
  });

  await promise;
  clearTimeout(timer);
  stop();
}

/** Shows `layout` until the card says the same. If `askHost` fails, the card's own comes back. */
export async function foreseeLayout(
  card: Card,
  layout: Layout,
  askHost: () => Promise<unknown>,
): Promise<void> {
  const mine = { layout, panes: card.panes.join() };
  foreseen.value = new Map(foreseen.peek()).set(card.id, mine);

  try {
    await askHost();
    await untilCardShows(card.id, layout);
  } finally {
    foreseen.value = new Map([...foreseen.peek()].filter(([, ahead]) => ahead !== mine));
  }
}
