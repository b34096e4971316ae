/** For each heading, the names at which a run of its rows begins. A run lasts until the next one. */
export type Sections = Readonly<Record<string, ReadonlyArray<string>>>;

/** How `ember --help` and the manual divide the command table. */
export const COMMAND_SECTIONS: Sections = {
  "The host and set-up": ["open", "welcome", "agents", "mcp", "completions"],
  "Sessions and panes": ["new"],
  "The window": ["sidebar", "next", "palette"],
  "The terminal": ["copy", "edit"],
  "Status, Overview and usage": ["explain", "overview"],
  "Handing out work": ["send", "ask", "orch"],
  Chats: ["chat new"],
  "The panel": ["panel draw"],
  "Settings, keys and themes": ["get"],
  Projects: ["projects", "port show"],
  Workspaces: ["workspace new"],
  "Checkpoints and review": ["checkpoint list"],
  "The board": ["board"],
  "Todo and notes": ["todo"],
  Maps: ["map"],
  "PRDs and the loop": ["plan"],
  "Machines, devices and voice": ["remote add", "dictate"],
};

/** Each heading in turn, with its rows. A new row needs no entry: it joins the row above it. */
export function inSections<Row extends { readonly name: string }>(
  sections: Sections,
  rows: ReadonlyArray<Row>,
): Array<[heading: string, rows: Row[]]> {
  const headings = Object.keys(sections);
  let current = headings[0];
  const grouped = Map.groupBy(rows, ({ name }) => {
    current = headings.find((heading) => sections[heading]?.includes(name)) ?? current;
    return current;
  });
  return headings.map((heading) => [heading, grouped.get(heading) ?? []]);
}
