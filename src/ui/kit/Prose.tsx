import { tReceived } from "../state/translate.ts";

/**
 * A message, with what it has between backticks set as code. It stays text, whoever wrote it.
 * One that the host wrote is put into the window's language.
 */
export function Prose({ text }: { readonly text: string }) {
  const parts = tReceived(text).split(/`([^`]+)`/);
  return <>{parts.map((part, index) => (index % 2 === 0 ? part : <code key={index}>{part}</code>))}</>;
}
