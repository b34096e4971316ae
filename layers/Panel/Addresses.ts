import { randomBytes } from "node:crypto";
import { DOCUMENT_PREFIX } from "../../src/domain/host/routes.ts";

const INNER = "/document";

export interface Requested {
  readonly document: string;
  /** The document itself, and not its wrapper. */
  readonly isInner: boolean;
}

/** The unguessable URL of each document. None is stored, so a restart changes them all. */
export class Addresses {
  private readonly origin: string;
  private readonly paths = new Map<string, string>();
  private readonly documents = new Map<string, string>();

  constructor(origin: string) {
    this.origin = origin;
  }

  wrapperUrl(document: string): string {
    const path = this.paths.get(document) ?? `${DOCUMENT_PREFIX}${randomBytes(32).toString("hex")}`;
    this.paths.set(document, path);
    this.documents.set(path, document);
    return `${this.origin}${path}`;
  }

  innerUrl(document: string): string {
    return `${this.wrapperUrl(document)}${INNER}`;
  }

  read(path: string): Requested | undefined {
    const isInner = path.endsWith(INNER);
    const document = this.documents.get(isInner ? path.slice(0, -INNER.length) : path);
    return document === undefined ? undefined : { document, isInner };
  }

  /** Its URL stops working, and it gets another when one is next asked for. */
  revoke(document: string): void {
    this.documents.delete(this.paths.get(document) ?? "");
    this.paths.delete(document);
  }
}
