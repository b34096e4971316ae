import "./Banner.css";
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";

export interface BannerProps {
  readonly icon: LucideIcon;
  readonly tone?: "quiet" | "error";
  readonly actions?: ComponentChildren;
  readonly children: ComponentChildren;
}

/** A message that stays for as long as it is true. */
export function Banner({ icon: Icon, tone = "quiet", actions, children }: BannerProps) {
  return (
    <div class="banner" data-tone={tone} role={tone === "error" ? "alert" : "status"}>
      <Icon size={16} strokeWidth={1.75} aria-hidden="true" />
      <div class="banner-text">{children}</div>
      {actions}
    </div>
  );
}
