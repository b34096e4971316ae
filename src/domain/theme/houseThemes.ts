import type { Theme } from "./theme.ts";

export const emberNight: Theme = {
  name: "Ember Night",
  dark: true,
  background: "#121017",
  foreground: "#e4e0ea",
  accent: "#ff7a3d",
  cursor: "#ff7a3d",
  selection: "#3b3050",
  // biome-ignore format: one row for the normal colours, one for the bright
  ansi: [
    "#2a2634", "#f4707c", "#86d18f", "#e8c670", "#7fa9f5", "#c895f0", "#6fcfd4", "#cbc6d6",
    "#847d96", "#ff939c", "#a6e6ad", "#f6dc96", "#a3c3ff", "#ddb5ff", "#97e5e8", "#f7f4fb",
  ],
};

export const emberDay: Theme = {
  name: "Ember Day",
  dark: false,
  background: "#fbf7f1",
  foreground: "#2c2622",
  accent: "#c2440c",
  cursor: "#c2440c",
  selection: "#f3dcc4",
  // biome-ignore format: one row for the normal colours, one for the bright
  ansi: [
    "#2c2622", "#bb2a3a", "#28732f", "#856200", "#275cc0", "#8a3bb5", "#0d7079", "#d9d1c6",
    "#716860", "#cf3545", "#2b7d33", "#8f6a00", "#3069d4", "#9a46c8", "#107b85", "#fffdf9",
  ],
};
