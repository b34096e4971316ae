import { isDeepStrictEqual } from "node:util";
import * as Effect from "effect/Effect";
import type { Git, Repository } from "../../services/Git.ts";
import type { Projects } from "../../services/Projects.ts";
import { Pacer, type Run } from "../../src/domain/events/Pacer.ts";
import type { Checkout } from "../../src/domain/project/surrounding.ts";
import type { SessionId } from "../../src/domain/session/session.ts";

export interface CheckoutsParts {
  readonly git: Git["Service"];
  readonly projects: Projects["Service"];
  readonly run: Run;
  /** Git is run only while a window is there to show its answer. */
  isWatched(): boolean;
  changed(): void;
}

interface Tree {
  readonly repository: Repository;
  readonly pacer: Pacer;
  checkout: Checkout;
}

interface Whereabouts {
  readonly pacer: Pacer;
  folder: string;
  /** Undefined until the first look. */
  tree: Tree | null | undefined;
}

/** Which working tree each session is in, and its status. Sessions in one tree share its calls to git. */
export class Checkouts {
  private readonly parts: CheckoutsParts;
  private readonly sessions = new Map<SessionId, Whereabouts>();
  private readonly trees = new Map<string, Tree>();

  constructor(parts: CheckoutsParts) {
    this.parts = parts;
  }

  of(session: SessionId): Checkout | null {
    return this.sessions.get(session)?.tree?.checkout ?? null;
  }

  isLocated(session: SessionId): boolean {
    return this.sessions.get(session)?.tree !== undefined;
  }

  place(session: SessionId, folder: string): void {
    const known = this.sessions.get(session);
    if (known?.folder === folder) {
      return;
    }
    const look = Effect.map(this.locate(session), (tree) =>
      this.parts.isWatched() ? tree?.pacer.within(0) : undefined,
    );
    const whereabouts = known ?? { folder, tree: undefined, pacer: new Pacer(look, this.parts.run) };
    whereabouts.folder = folder;
    this.sessions.set(session, whereabouts);
    whereabouts.pacer.within(0);
  }

  remove(session: SessionId): void {
    this.sessions.get(session)?.pacer.stop();
    this.sessions.delete(session);
    this.dropUnusedTrees();
  }

  /** Its files may have changed, or `git init` may have been run. */
  suspect(session: SessionId, withinMilliseconds: number): void {
    this.sessions.get(session)?.pacer.within(withinMilliseconds);
  }

  lookNow(session: SessionId): Effect.Effect<void> {
    return Effect.flatMap(this.locate(session), (tree) =>
      tree ? this.readStatus(tree.repository) : Effect.void,
    );
  }

  private locate(session: SessionId): Effect.Effect<Tree | null> {
    return Effect.gen({ self: this }, function* () {
      const folder = this.sessions.get(session)?.folder;
      const repository = folder === undefined ? undefined : yield* this.parts.git.find(folder);
      const whereabouts = this.sessions.get(session);
      if (whereabouts === undefined || whereabouts.folder !== folder) {
        return null;
      }

      const tree = repository ? this.treeFor(repository) : null;
      if (tree !== whereabouts.tree) {
        whereabouts.tree = tree;
        this.dropUnusedTrees();
        yield* repository
          ? Effect.catch(this.parts.projects.see(repository), Effect.logWarning)
          : Effect.void;
        this.parts.changed();
      }
      return tree;
    });
  }

  private treeFor(repository: Repository): Tree {
    const tree = this.trees.get(repository.root) ?? {
      repository,
      pacer: new Pacer(this.readStatus(repository), this.parts.run),
      checkout: { project: repository.main, root: repository.root, status: null, problem: null },
    };
    this.trees.set(repository.root, tree);
    return tree;
  }

  private readStatus(repository: Repository): Effect.Effect<void> {
    const note = (answer: Pick<Checkout, "status" | "problem">) => {
      const tree = this.trees.get(repository.root);
      if (tree !== undefined && !isDeepStrictEqual(tree.checkout, { ...tree.checkout, ...answer })) {
        tree.checkout = { ...tree.checkout, ...answer };
        this.parts.changed();
      }
    };
    return Effect.match(this.parts.git.status(repository), {
      onSuccess: (status) => note({ status, problem: null }),
      onFailure: ({ message }) => note({ status: null, problem: message }),
    });
  }

  private dropUnusedTrees(): void {
    const used = new Set([...this.sessions.values()].map(({ tree }) => tree));
    for (const [root, tree] of this.trees) {
      if (!used.has(tree)) {
        tree.pacer.stop();
        this.trees.delete(root);
      }
    }
  }
}
