import { tReceived } from "../../state/translate.ts";

export function Problem({ text }: { readonly text: string | null }) {
  return text === null ? null : (
    <p class="workspace-problem" role="alert">
      {tReceived(text)}
    </p>
  );
}
