import type { ComponentChildren } from "preact";

export function Section({
  title,
  children,
}: {
  readonly title: string;
  readonly children: ComponentChildren;
}) {
  return (
    <section class="workspace-section">
      <h3>{title}</h3>
      {children}
    </section>
  );
}
