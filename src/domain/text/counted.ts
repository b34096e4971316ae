/** "1 file", "2 files". English, for the terminal and for agents: the window has `countWords`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}
