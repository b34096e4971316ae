export const numbered = (count: number, suffix = "") =>
  Array.from({ length: count }, (_, index) => `line ${index}${suffix}`);

export const printed = (lines: string[]) => `${lines.join("\r\n")}\r\n`;
