import type { LucideIcon } from "lucide-preact";

interface FactProps {
  readonly icon: LucideIcon;
  readonly text: string;
  readonly tone?: "danger" | "success" | undefined;
}

export function Fact({ icon: Icon, text, tone }: FactProps) {
  return (
    <p class="board-fact" data-tone={tone}>
      <Icon size={12} aria-hidden="true" />
      <span class="truncate">{text}</span>
    </p>
  );
}
