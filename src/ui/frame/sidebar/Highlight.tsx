import "./Highlight.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { createSpring } from "../../kit/spring.ts";
import { topWithin } from "./topWithin.ts";
import { nudgeCard } from "./useCardMotion.ts";

/** The edge in front is quicker than the one behind, which is what stretches it. */
const LEADING_STIFFNESS = 1300;
const TRAILING_STIFFNESS = 480;
/** The card is nudged when the leading edge is this many pixels from its own. */
const ARRIVAL_PIXELS = 8;

function followShownCard(highlight: HTMLElement, list: HTMLElement): () => void {
  const tunings = [0, 1].map(() => ({ stiffness: LEADING_STIFFNESS, precision: 0.4 }));
  const top = createSpring(draw, tunings[0]);
  const bottom = createSpring(draw, tunings[1]);
  let goal: { card: HTMLElement; top: number; height: number } | null = null;
  /** 1 on the way down to a card that has yet to be nudged, and -1 on the way up. */
  let heading = 0;

  function draw(): void {
    if (goal === null) {
      return;
    }
    highlight.style.transform = `translateY(${top.value}px) scaleY(${(bottom.value - top.value) / goal.height})`;

    const toGo = heading > 0 ? goal.top + goal.height - bottom.value : top.value - goal.top;
    if (heading !== 0 && toGo < ARRIVAL_PIXELS) {
      nudgeCard(goal.card, heading);
      heading = 0;
    }
  }

  function follow(): void {
    const last = goal;
    const card = list.querySelector<HTMLElement>('.card[data-shown="true"]:not([data-dragged="true"])');
    goal = card?.offsetParent ? { card, top: topWithin(list, card), height: card.offsetHeight } : null;
    highlight.toggleAttribute("hidden", goal === null);
    // A nested card is indented.
    highlight.style.left = card ? `${card.offsetLeft}px` : "";
    if (goal === null || (goal.card === last?.card && goal.top === last.top && goal.height === last.height)) {
      return;
    }

    const isDownward = goal.top > top.value;
    heading = last === null || goal.card === last.card ? 0 : Math.sign(goal.top - top.value);
    for (const [index, tuning] of tunings.entries()) {
      tuning.stiffness = isDownward === (index === 1) ? LEADING_STIFFNESS : TRAILING_STIFFNESS;
    }

    const move = last === null ? "jump" : "to";
    highlight.style.height = `${goal.height}px`;
    top[move](goal.top);
    bottom[move](goal.top + goal.height);
    draw();
  }

  const changes = new MutationObserver(follow);
  changes.observe(list, {
    subtree: true,
    childList: true,
    attributeFilter: ["data-shown", "data-dragged", "data-depth"],
  });
  const sizes = new ResizeObserver(follow);
  sizes.observe(list);

  return () => {
    changes.disconnect();
    sizes.disconnect();
    top.stop();
    bottom.stop();
  };
}

/** The one background behind the shown card. It goes first in the list, and finds the card by itself. */
export function Highlight() {
  const element = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    const highlight = element.current as HTMLElement;
    return followShownCard(highlight, highlight.parentElement as HTMLElement);
  }, []);

  return <li ref={element} class="card-highlight" aria-hidden="true" />;
}
