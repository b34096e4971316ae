import { useEffect, useState } from "preact/hooks";

/** True once `condition` has held for `milliseconds`, so that a passing state never flickers into view. */
export function useLasting(condition: boolean, milliseconds: number): boolean {
  const [hasLasted, setLasted] = useState(false);

  useEffect(() => {
    setLasted(false);
    if (condition) {
      const timer = setTimeout(() => setLasted(true), milliseconds);
      return () => clearTimeout(timer);
    }
  }, [condition, milliseconds]);

  return condition && hasLasted;
}

/** A load that is quicker than this shows nothing in between. */
export const SLOW_LOAD_MS = 400;
