const FOCUS_REPORT = /^\x1b\[[IO]$/;
const MOUSE_REPORTS = /^(?:\x1b\[<\d+;\d+;\d+[Mm]|\x1b\[M[\s\S]{3})+$/;

/** A terminal sends more than keys. `input` has one character for each byte. */
export function inputKind(input: string): "typing" | "focus" | "mouse" {
  if (FOCUS_REPORT.test(input)) {
    return "focus";
  }
  return MOUSE_REPORTS.test(input) ? "mouse" : "typing";
}
