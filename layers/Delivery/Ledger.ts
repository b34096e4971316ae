import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import * as Stream from "effect/Stream";
import { BriefNotFound } from "../../services/Delivery.ts";
import type { Statement, Store, StoreFailed } from "../../services/Store.ts";
import { type Brief, BriefId, hasEnded, Receipt } from "../../src/domain/delivery/receipt.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import { limits } from "../../src/domain/limits.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";

const PREVIEW_CHARACTERS = 200;
const ID_PREFIX = "b";

const StoredReceipt = Schema.Struct({ ...Receipt.fields, stranded: Schema.BooleanFromBit });
const StoredTexts = Schema.Struct({ text: Schema.String, reply: Schema.NullOr(Schema.String) });

export type ReceiptChange = Partial<Pick<Receipt, "status" | "reason" | "deliveredAt" | "stranded">>;

function notFound(id: string): BriefNotFound {
  const message = `There is no brief "${oneLine(id, 40)}". Run \`ember briefs\` to see those that are kept.`;
  return new BriefNotFound({ message });
}

/** The `briefs` table. Receipts are held in memory too; texts and replies are read when asked for. */
export class Ledger {
  readonly #store: Store["Service"];
  readonly #receipts = new Map<string, Receipt>();
  readonly #changes = new Emitter<void>();
  #lastNumber = 0;

  constructor(store: Store["Service"]) {
    this.#store = store;
  }

  get load(): Effect.Effect<void, StoreFailed> {
    const columns =
      "id, session, status, reason, preview, sent_at AS sentAt, delivered_at AS deliveredAt, stranded";
    const rows = this.#store.select(StoredReceipt, [`SELECT ${columns} FROM briefs ORDER BY rowid`]);
    return Effect.map(rows, (receipts) => {
      for (const receipt of receipts) {
        this.#receipts.set(receipt.id, receipt);
        this.#lastNumber = Math.max(this.#lastNumber, Number(receipt.id.slice(ID_PREFIX.length)));
      }
    });
  }

  /** At once, and then after each change. */
  get changes(): Stream.Stream<void> {
    return this.#changes.stream(() => undefined);
  }

  all(): ReadonlyArray<Receipt> {
    return [...this.#receipts.values()];
  }

  receipt(id: string): Effect.Effect<Receipt, BriefNotFound> {
    return Effect.suspend(() => {
      const receipt = this.#receipts.get(id.trim().toLowerCase());
      return receipt ? Effect.succeed(receipt) : Effect.fail(notFound(id));
    });
  }

  until(id: string, holds: (receipt: Receipt) => boolean): Effect.Effect<void, BriefNotFound> {
    return Stream.runForEachWhile(this.changes, () => Effect.map(this.receipt(id), (found) => !holds(found)));
  }

  brief(id: string): Effect.Effect<Brief, BriefNotFound | StoreFailed> {
    return Effect.gen({ self: this }, function* () {
      const receipt = yield* this.receipt(id);
      const query: Statement = ["SELECT text, reply FROM briefs WHERE id = ?", receipt.id];
      const [texts] = yield* this.#store.select(StoredTexts, query);
      return texts ? { ...receipt, ...texts } : yield* notFound(id);
    });
  }

  /** A brief that cannot be stored is not accepted. */
  add(
    start: Pick<Receipt, "session" | "reason" | "sentAt">,
    text: string,
  ): Effect.Effect<Receipt, StoreFailed> {
    return Effect.gen({ self: this }, function* () {
      const id = BriefId.make(`${ID_PREFIX}${++this.#lastNumber}`);
      const preview = oneLine(text.slice(0, 4 * PREVIEW_CHARACTERS), PREVIEW_CHARACTERS);
      const receipt: Receipt = {
        ...start,
        id,
        status: "queued",
        preview,
        deliveredAt: null,
        stranded: false,
      };
      const surplus = this.#surplus();

      yield* this.#store.write(
        [
          "INSERT INTO briefs (id, session, status, reason, preview, sent_at, text) VALUES (?, ?, ?, ?, ?, ?, ?)",
          ...[id, receipt.session, receipt.status, receipt.reason, preview, receipt.sentAt, text],
        ],
        ...surplus.map((old): Statement => ["DELETE FROM briefs WHERE id = ?", old.id]),
      );
      for (const old of surplus) {
        this.#receipts.delete(old.id);
      }
      this.#receipts.set(id, receipt);
      this.#changes.emit();
      return receipt;
    });
  }

  /** A failing disk is logged, and stops no brief that is already on its way. */
  update(id: BriefId, change: ReceiptChange, reply?: string | null): Effect.Effect<void> {
    return Effect.gen({ self: this }, function* () {
      const before = this.#receipts.get(id);
      if (before === undefined) {
        return;
      }

      const after = { ...before, ...change };
      const sql =
        "UPDATE briefs SET status = ?, reason = ?, delivered_at = ?, stranded = ?, reply = coalesce(?, reply) WHERE id = ?";
      yield* this.#store
        .write([
          sql,
          after.status,
          after.reason,
          after.deliveredAt,
          Number(after.stranded),
          reply ?? null,
          id,
        ])
        .pipe(Effect.catch((failure) => Effect.logWarning(failure.message)));
      this.#receipts.set(id, after);
      this.#changes.emit();
    }).pipe(Effect.uninterruptible);
  }

  /** What gives way to one more. Stranded briefs are counted apart, so that no later work pushes one out. */
  #surplus(): ReadonlyArray<Receipt> {
    const ended = this.all().filter(hasEnded);
    return [
      ...ended.filter(({ stranded }) => !stranded).slice(0, 1 - limits.keptBriefs),
      ...ended.filter(({ stranded }) => stranded).slice(0, -limits.keptBriefs),
    ];
  }
}
