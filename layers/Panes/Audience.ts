import type { Size } from "../../src/domain/terminal/screen.ts";

/** One window's view of a pane. */
export interface Seat {
  /** The size that would fit there. */
  fit: Size;
  isVisible: boolean;
  /** The pane has closed. */
  dismiss(): void;
}

/** A pane's viewers. The one that last typed sets the size; until one has, the first to show it does. */
export class Audience {
  private readonly seats = new Set<Seat>();
  private readonly resize: (size: Size) => void;
  private leader: Seat | undefined;

  constructor(resize: (size: Size) => void) {
    this.resize = resize;
  }

  /** For a seat that is new, or whose size or visibility has changed. */
  update(seat: Seat): void {
    this.seats.add(seat);
    this.followLeader();
  }

  typed(seat: Seat): void {
    this.leader = seat;
    this.resize(seat.fit);
  }

  leave(seat: Seat): void {
    this.seats.delete(seat);
    this.followLeader();
  }

  dismiss(): void {
    const seats = [...this.seats];
    this.seats.clear();
    for (const seat of seats) {
      seat.dismiss();
    }
  }

  private followLeader(): void {
    if (this.leader === undefined || !this.leader.isVisible || !this.seats.has(this.leader)) {
      this.leader = [...this.seats].findLast((seat) => seat.isVisible);
    }
    if (this.leader !== undefined) {
      this.resize(this.leader.fit);
    }
  }
}
