import type { Mirror, MirrorOptions } from "../../services/Mirrors.ts";

type Question = Exclude<keyof Mirror, "write">;

type MirrorCall = {
  [Method in Question]: { readonly method: Method; readonly argument: Parameters<Mirror[Method]>[0] };
}[Question];

export type Call =
  | MirrorCall
  | { readonly method: "write"; readonly argument: Uint8Array }
  | { readonly method: "open"; readonly argument: MirrorOptions }
  | { readonly method: "close"; readonly argument: undefined };

export type Request = Call & { readonly mirror: number };

/** The worker answers every request, in order, so an answer needs no id. */
export type Answer = { readonly value: unknown } | { readonly error: string };
