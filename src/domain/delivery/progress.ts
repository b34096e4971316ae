/** What a driver tells of a brief on its way. How it ends is the result of `deliver`. */
export type Progress =
  | { readonly step: "waiting"; readonly on: "starting" | "busy" | "dialog" | "draft" | "link" }
  /** The prompt is free. Nothing is submitted until this report has returned, which may take seconds. */
  | { readonly step: "ready" }
  | { readonly step: "typing" }
  /** Something came up while it was being typed, and its text waits in the input box. */
  | { readonly step: "held" }
  | { readonly step: "delivered" }
  | { readonly step: "started" }
  /** The agent takes input again, but a job of this turn is still running. The next brief may go. */
  | { readonly step: "background" };
