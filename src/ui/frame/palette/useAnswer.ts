import { useEffect, useState } from "preact/hooks";
import { describeFailure } from "../../state/commands.ts";

export interface Answer<Value> {
  /** Undefined until the answer to the present question has come. */
  readonly value?: Value;
  readonly problem?: string;
}

/** Asks again whenever `question` changes, and never gives the answer to an earlier one. Null asks nothing. */
export function useAnswer<Value>(
  question: string | null,
  ask: () => Promise<Value>,
  delayMs = 0,
): Answer<Value> {
  const [answered, setAnswered] = useState<Answer<Value> & { question: string }>();

  useEffect(() => {
    if (question === null) {
      return;
    }
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const answer = await ask().then(
        (value) => ({ value }),
        (failure) => ({ problem: describeFailure(failure) }),
      );
      if (isCurrent) {
        setAnswered({ ...answer, question });
      }
    }, delayMs);

    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [question]);

  return answered?.question === question ? answered : {};
}
