import type { Mirror, MirrorOptions } from "../../services/Mirrors.ts";

type MirrorCall = {
  [Method in keyof Mirror]: { readonly method: Method; readonly argument: Parameters<Mirror[Method]>[0] };
}[keyof Mirror];

export type Call =
  | MirrorCall
  | { readonly method: "open"; readonly argument: MirrorOptions }
  | { readonly method: "close"; readonly argument: undefined };

export type Request = Call & { readonly mirror: number };

/** The worker answers every request, in order, so an answer needs no id. */
export type Answer = { readonly value: unknown } | { readonly error: string };
