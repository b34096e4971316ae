import type { Theme } from "./theme.ts";

/** Ember's own, beside the house pair. */
// biome-ignore format: one row for the normal colours, one for the bright
export const originalThemes: ReadonlyArray<Theme> = [
  {
    name: "Charcoal",
    dark: true,
    background: "#191817", foreground: "#e2e1e0", accent: "#ff9462", cursor: "#ff9462", selection: "#533527",
    ansi: [
      "#31302f", "#de8a87", "#93c794", "#dec586", "#87ade4", "#c89cd2", "#7ec6c9", "#c8c7c6",
      "#8d8c8b", "#eea4a1", "#afdcaf", "#efd9a4", "#a3c3f3", "#dbb5e3", "#9edadd", "#fbf8f5",
    ],
  },
  {
    name: "Hearth",
    dark: true,
    background: "#221410", foreground: "#eeddd7", accent: "#ff9277", cursor: "#ff9277", selection: "#54332b",
    ansi: [
      "#3c2c27", "#e98477", "#81cc93", "#ddc675", "#87aaf1", "#d295d3", "#6dc8d3", "#d4c3be",
      "#9a8781", "#f8a094", "#a0e0af", "#eeda97", "#a2c1fe", "#e4afe5", "#92dce6", "#fcf7f6",
    ],
  },
  {
    name: "Pilot Light",
    dark: true,
    background: "#091121", foreground: "#dae2ef", accent: "#6abcff", cursor: "#6abcff", selection: "#1e384d",
    ansi: [
      "#1f293a", "#f47a79", "#80cd82", "#e9c362", "#76acfc", "#d292e1", "#58cbd2", "#c0c8d5",
      "#828d9f", "#ff9a97", "#a0e1a1", "#f8d788", "#9ac3ff", "#e4adf1", "#83e0e4", "#f7f8fc",
    ],
  },
  {
    name: "Aurora",
    dark: true,
    background: "#031a1c", foreground: "#d3e5e8", accent: "#10d39a", cursor: "#10d39a", selection: "#1e4334",
    ansi: [
      "#1b3235", "#f87582", "#87cd73", "#f2be58", "#65afff", "#ce92ec", "#4ccecc", "#b9cbcd",
      "#789295", "#ff99a0", "#a5e195", "#ffd484", "#92c5ff", "#e0adfa", "#7ce2e0", "#f5f9fa",
    ],
  },
  {
    name: "Moss",
    dark: true,
    background: "#162016", foreground: "#d9e5d9", accent: "#9bc470", cursor: "#9bc470", selection: "#39482b",
    ansi: [
      "#2e392e", "#db8c89", "#95c696", "#ddc58a", "#89ade1", "#c69dd0", "#82c5c8", "#c0cbbf",
      "#839083", "#eba6a3", "#b1dbb1", "#eed9a7", "#a4c3f0", "#d9b5e2", "#a1dadd", "#f6f9f6",
    ],
  },
  {
    name: "Damson",
    dark: true,
    background: "#221026", foreground: "#e7ddea", accent: "#f68bca", cursor: "#f68bca", selection: "#503243",
    ansi: [
      "#3c2840", "#f07b89", "#91ca79", "#f0bf68", "#6ab0f6", "#c896e7", "#5fccc8", "#cdc3d0",
      "#958798", "#ff99a3", "#adde99", "#fed48c", "#8fc6ff", "#dbb0f6", "#88e0dc", "#faf7fb",
    ],
  },
  {
    name: "Neon Rain",
    dark: true,
    background: "#0e0821", foreground: "#e1dfee", accent: "#ff7be6", cursor: "#ff7be6", selection: "#40263a",
    ansi: [
      "#241f3a", "#ff7172", "#51d75e", "#f5bf00", "#74acff", "#e47dfb", "#00d0d9", "#c7c5d4",
      "#8b899e", "#ff9a97", "#7fea85", "#ffd66d", "#9ac3ff", "#eea4ff", "#34e8f1", "#f8f8fc",
    ],
  },
  {
    name: "Soot",
    dark: true,
    background: "#000000", foreground: "#f8f8f8", accent: "#ff955b", cursor: "#ff955b", selection: "#180500",
    ansi: [
      "#242424", "#ff8987", "#81dd85", "#fbce59", "#8ab9ff", "#e599f6", "#4cdbe3", "#c7c7c7",
      "#8c8c8c", "#ffafac", "#a4f1a6", "#ffe5a8", "#b0d0ff", "#f2b9ff", "#81eff5", "#fcf7f8",
    ],
  },
  {
    name: "Parchment",
    dark: false,
    background: "#f7eed8", foreground: "#2d281e", accent: "#9f422b", cursor: "#9f422b", selection: "#eac8c0",
    ansi: [
      "#2f2817", "#9b3d3f", "#327036", "#785c00", "#36609e", "#7b4a87", "#006e73", "#d3cdbf",
      "#6a6350", "#a93f42", "#337938", "#816300", "#3867ac", "#864e92", "#00767b", "#faf8f5",
    ],
  },
  {
    name: "Frost",
    dark: false,
    background: "#eff8fe", foreground: "#232a2e", accent: "#0064b5", cursor: "#0064b5", selection: "#c7dbf3",
    ansi: [
      "#232a2e", "#a92b34", "#1a7426", "#785c00", "#275eae", "#824191", "#006e73", "#c7cfd5",
      "#5d6469", "#b72a36", "#127d25", "#816300", "#2665be", "#8d449d", "#00767b", "#f5f9fb",
    ],
  },
  {
    name: "Sage",
    dark: false,
    background: "#e9f4e6", foreground: "#242b22", accent: "#14764a", cursor: "#14764a", selection: "#bedbc9",
    ansi: [
      "#232c21", "#9b3d3f", "#327036", "#785c00", "#36609e", "#7b4a87", "#006e73", "#c7d1c5",
      "#5d675b", "#a93f42", "#337938", "#816300", "#3867ac", "#864e92", "#00767b", "#f7f9f6",
    ],
  },
  {
    name: "Blossom",
    dark: false,
    background: "#fef1f7", foreground: "#2f262a", accent: "#ab2368", cursor: "#ab2368", selection: "#eecdd9",
    ansi: [
      "#2f262a", "#ad2330", "#0a7520", "#785c00", "#215db3", "#843e94", "#006e73", "#d7cacf",
      "#6b6064", "#bc1f31", "#007e1f", "#816300", "#1e64c4", "#8f40a1", "#00767b", "#fbf7f9",
    ],
  },
  {
    name: "Chalk",
    dark: false,
    background: "#ffffff", foreground: "#060606", accent: "#1957d2", cursor: "#1957d2", selection: "#d3e2fd",
    ansi: [
      "#292929", "#94001e", "#005e15", "#614a00", "#00489f", "#731f85", "#00585c", "#cecece",
      "#636363", "#a00021", "#006618", "#695000", "#004eac", "#7e1e92", "#006064", "#fcf7f8",
    ],
  },
];

/** One phosphor each: the sixteen colours differ only in brightness. */
// biome-ignore format: one row for the normal colours, one for the bright
export const crtThemes: ReadonlyArray<Theme> = [
  {
    name: "CRT Green",
    dark: true,
    background: "#040e05", foreground: "#63ec75", accent: "#7eff8c", cursor: "#7eff8c", selection: "#14401a",
    ansi: [
      "#102e13", "#1bb741", "#54de68", "#6ef67f", "#00ad37", "#37c751", "#48d45e", "#63ec75",
      "#009f32", "#44d15b", "#6ef67f", "#b0ffb5", "#32c44e", "#54de68", "#66ef78", "#d5ffd7",
    ],
  },
  {
    name: "CRT Amber",
    dark: true,
    background: "#110a03", foreground: "#ffbc63", accent: "#ffd6a5", cursor: "#ffd6a5", selection: "#492f08",
    ansi: [
      "#352208", "#ce8700", "#fcaa2b", "#ffc986", "#c27f00", "#e39500", "#f2a119", "#ffbc63",
      "#b27400", "#ee9e10", "#ffc986", "#ffe3c1", "#df9200", "#fcaa2b", "#ffc070", "#ffefdc",
    ],
  },
  {
    name: "CRT Blue",
    dark: true,
    background: "#050c10", foreground: "#7dd9fc", accent: "#b0e8ff", cursor: "#b0e8ff", selection: "#1d3a45",
    ansi: [
      "#152a32", "#48a5c7", "#70ccee", "#95e1ff", "#3e9cbd", "#59b5d7", "#66c2e4", "#7dd9fc",
      "#2f8fb0", "#63bfe1", "#95e1ff", "#c9efff", "#56b2d4", "#70ccee", "#81dcff", "#e1f6ff",
    ],
  },
  {
    name: "CRT White",
    dark: true,
    background: "#0b0b0c", foreground: "#c7cbd0", accent: "#dadee3", cursor: "#dadee3", selection: "#343537",
    ansi: [
      "#262628", "#95999d", "#babec3", "#d0d5d9", "#8c9094", "#a4a8ad", "#b0b5b9", "#c7cbd0",
      "#808488", "#adb1b6", "#d0d5d9", "#e4e8ed", "#a1a5a9", "#babec3", "#caced3", "#eef2f7",
    ],
  },
];
