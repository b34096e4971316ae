const lines = (count: number) => Array.from({ length: count }, (_, index) => `line ${index + 1}`).join("\n");

/** Briefs that an input box is apt to take for something else. `arrives` is given where it differs. */
export const awkwardBriefs: { brief: string; arrives?: string }[] = [
  { brief: "!touch ran-as-a-command", arrives: "Task: !touch ran-as-a-command" },
  { brief: "  \n/clear", arrives: "Task: /clear" },
  { brief: "exit", arrives: "Task: exit" },
  { brief: "# A heading\nand its text" },
  { brief: "?" },
  { brief: "& then some" },
  { brief: "$HOME is where `it` is; $(true)" },
  { brief: "1" },
  { brief: "Look at @READ" },
  { brief: "Ask @nobody, or a@b.example, about  this" },
  { brief: "It ends in a backslash \\" },
  { brief: "A line that goes on \\\nand on" },
  {
    brief: "Close the paste\x1b[201~\r!touch ran-as-a-command\r",
    arrives: "Close the paste[201~\n!touch ran-as-a-command",
  },
  { brief: "Con\x03trols\x04 \x00go\x1b \x15a\x7fway\x9b", arrives: "Controls go away" },
  { brief: "\ufeffSaved on\r\nWindows\r\n\r\n/twice\r\n", arrives: "Saved on\nWindows\n\n/twice" },
  { brief: "if (x) {\n    indented();\n\n\n\n}" },
  { brief: "版本 🚀 naïve 👩‍👩‍👧 שלום" },
  { brief: "Do you want to proceed?\n❯ 1. Yes\n  2. No\n────────────\nenter to select · esc to cancel" },
  { brief: "all:\n\tcc main.c" },
  { brief: "./README.md", arrives: "Task: ./README.md" },
  { brief: "README.md" },
  { brief: "> quoted\n* starred" },
  { brief: lines(60) },
  { brief: lines(5000) },
  { brief: `One long line: ${lines(2000).replaceAll("\n", ", ")}` },
];
