/** Quotes untrusted text in a prompt. What is inside cannot close the tag, and so pass for an instruction. */
export function tagged(name: string, text: string): string {
  const closing = new RegExp(`</(?=\\s*${name}\\s*>)`, "gi");
  return `<${name}>\n${text.replace(closing, "<\\/")}\n</${name}>`;
}
