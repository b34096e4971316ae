/** The name under which settings refer to the font that ships with Ember. */
export const BUNDLED_FAMILY = "JetBrains Mono";

/** Well-liked terminal fonts. The picker lists those that are missing, dimmed. */
export const suggestedFamilies: ReadonlyArray<string> = [
  "Cascadia Code",
  "Fira Code",
  "Geist Mono",
  "Hack",
  "IBM Plex Mono",
  "Iosevka",
  "Monaspace Neon",
  "Source Code Pro",
  "Victor Mono",
];
