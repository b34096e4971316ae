import type { Pane } from "../../../state/panes.ts";

/** Gives each pane one value of its own, made when it is first asked for. */
export function perPane<Value>(make: (pane: Pane) => Value): (pane: Pane) => Value {
  const values = new WeakMap<Pane, Value>();
  return (pane) => {
    const value = values.get(pane) ?? make(pane);
    values.set(pane, value);
    return value;
  };
}
