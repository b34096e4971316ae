/** How to tell one agent's state. */
export interface StatusRules {
  /** The `app` in its OSC 7501 reports. */
  readonly app?: string;
}
