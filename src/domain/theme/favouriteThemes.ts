import { credits } from "./credits.ts";
import type { Theme } from "./theme.ts";

/** Other projects' terminal colours, unchanged. The accent is Ember's pick from each palette. */
// biome-ignore format: one row for the normal colours, one for the bright
export const favouriteThemes: ReadonlyArray<Theme> = [
  {
    name: "Ayu Dark",
    dark: true,
    credit: credits.ayu,
    background: "#0d1017", foreground: "#bfbdb6", accent: "#e6b450", cursor: "#e6b450", selection: "#172e51",
    ansi: [
      "#1b1f29", "#f06b73", "#70bf56", "#fdb04c", "#4fbfff", "#d0a1ff", "#93e2c8", "#c7c7c7",
      "#686868", "#f07178", "#aad94c", "#ffb454", "#59c2ff", "#d2a6ff", "#95e6cb", "#ffffff",
    ],
  },
  {
    name: "Ayu Mirage",
    dark: true,
    credit: credits.ayu,
    background: "#1f2430", foreground: "#cccac2", accent: "#ffcc66", cursor: "#ffcc66", selection: "#274364",
    ansi: [
      "#171b24", "#f28273", "#87d96c", "#fcca60", "#6acdff", "#ddbbff", "#93e2c8", "#c7c7c7",
      "#686868", "#f28779", "#d5ff80", "#ffcd66", "#73d0ff", "#dfbfff", "#95e6cb", "#ffffff",
    ],
  },
  {
    name: "Ayu Light",
    dark: false,
    credit: credits.ayu,
    background: "#f8f9fa", foreground: "#5c6166", accent: "#f29718", cursor: "#f29718", selection: "#d3e1f5",
    ansi: [
      "#000000", "#f06b6c", "#6cbf43", "#e7a100", "#21a1e2", "#a176cb", "#4abc96", "#c7c7c7",
      "#686868", "#f07171", "#86b300", "#eba400", "#22a4e6", "#a37acc", "#4cbf99", "#d1d1d1",
    ],
  },
  {
    name: "Catppuccin Mocha",
    dark: true,
    credit: credits.catppuccin,
    background: "#1e1e2e", foreground: "#cdd6f4", accent: "#cba6f7", cursor: "#f5e0dc", selection: "#353749",
    ansi: [
      "#45475a", "#f38ba8", "#a6e3a1", "#f9e2af", "#89b4fa", "#f5c2e7", "#94e2d5", "#a6adc8",
      "#585b70", "#f38ba8", "#a6e3a1", "#f9e2af", "#89b4fa", "#f5c2e7", "#94e2d5", "#bac2de",
    ],
  },
  {
    name: "Catppuccin Macchiato",
    dark: true,
    credit: credits.catppuccin,
    background: "#24273a", foreground: "#cad3f5", accent: "#c6a0f6", cursor: "#f4dbd6", selection: "#3a3e53",
    ansi: [
      "#494d64", "#ed8796", "#a6da95", "#eed49f", "#8aadf4", "#f5bde6", "#8bd5ca", "#a5adcb",
      "#5b6078", "#ed8796", "#a6da95", "#eed49f", "#8aadf4", "#f5bde6", "#8bd5ca", "#b8c0e0",
    ],
  },
  {
    name: "Catppuccin Frappé",
    dark: true,
    credit: credits.catppuccin,
    background: "#303446", foreground: "#c6d0f5", accent: "#ca9ee6", cursor: "#f2d5cf", selection: "#44495d",
    ansi: [
      "#51576d", "#e78284", "#a6d189", "#e5c890", "#8caaee", "#f4b8e4", "#81c8be", "#a5adce",
      "#626880", "#e78284", "#a6d189", "#e5c890", "#8caaee", "#f4b8e4", "#81c8be", "#b5bfe2",
    ],
  },
  {
    name: "Catppuccin Latte",
    dark: false,
    credit: credits.catppuccin,
    background: "#eff1f5", foreground: "#4c4f69", accent: "#8839ef", cursor: "#dc8a78", selection: "#d8dae1",
    ansi: [
      "#5c5f77", "#d20f39", "#40a02b", "#df8e1d", "#1e66f5", "#ea76cb", "#179299", "#acb0be",
      "#6c6f85", "#de293e", "#49af3d", "#eea02d", "#456eff", "#fe85d8", "#2d9fa8", "#bcc0cc",
    ],
  },
  {
    name: "Dracula",
    dark: true,
    credit: credits.dracula,
    background: "#282a36", foreground: "#f8f8f2", accent: "#bd93f9", cursor: "#f8f8f2", selection: "#44475a",
    ansi: [
      "#21222c", "#ff5555", "#50fa7b", "#f1fa8c", "#bd93f9", "#ff79c6", "#8be9fd", "#f8f8f2",
      "#6272a4", "#ff6e6e", "#69ff94", "#ffffa5", "#d6acff", "#ff92df", "#a4ffff", "#ffffff",
    ],
  },
  {
    name: "Everforest Dark",
    dark: true,
    credit: credits.everforest,
    background: "#2d353b", foreground: "#d3c6aa", accent: "#a7c080", cursor: "#d3c6aa", selection: "#414b51",
    ansi: [
      "#343f44", "#e67e80", "#a7c080", "#dbbc7f", "#7fbbb3", "#d699b6", "#83c092", "#d3c6aa",
      "#859289", "#e67e80", "#a7c080", "#dbbc7f", "#7fbbb3", "#d699b6", "#83c092", "#d3c6aa",
    ],
  },
  {
    name: "Everforest Light",
    dark: false,
    credit: credits.everforest,
    background: "#fdf6e3", foreground: "#5c6a72", accent: "#8da101", cursor: "#5c6a72", selection: "#efe9d5",
    ansi: [
      "#5c6a72", "#f85552", "#8da101", "#dfa000", "#3a94c5", "#df69ba", "#35a77c", "#939f91",
      "#5c6a72", "#f85552", "#8da101", "#dfa000", "#3a94c5", "#df69ba", "#35a77c", "#f4f0d9",
    ],
  },
  {
    name: "GitHub Dark",
    dark: true,
    credit: credits.github,
    background: "#0d1117", foreground: "#e6edf3", accent: "#2f81f7", cursor: "#2f81f7", selection: "#162d4f",
    ansi: [
      "#484f58", "#ff7b72", "#3fb950", "#d29922", "#58a6ff", "#bc8cff", "#39c5cf", "#b1bac4",
      "#6e7681", "#ffa198", "#56d364", "#e3b341", "#79c0ff", "#d2a8ff", "#56d4dd", "#ffffff",
    ],
  },
  {
    name: "GitHub Dark Dimmed",
    dark: true,
    credit: credits.github,
    background: "#22272e", foreground: "#adbac7", accent: "#539bf5", cursor: "#539bf5", selection: "#2e4460",
    ansi: [
      "#545d68", "#f47067", "#57ab5a", "#c69026", "#539bf5", "#b083f0", "#39c5cf", "#909dab",
      "#636e7b", "#ff938a", "#6bc46d", "#daaa3f", "#6cb6ff", "#dcbdfb", "#56d4dd", "#cdd9e5",
    ],
  },
  {
    name: "GitHub Light",
    dark: false,
    credit: credits.github,
    background: "#ffffff", foreground: "#1f2328", accent: "#0969da", cursor: "#0969da", selection: "#c1d9f6",
    ansi: [
      "#24292f", "#cf222e", "#116329", "#4d2d00", "#0969da", "#8250df", "#1b7c83", "#6e7781",
      "#57606a", "#a40e26", "#1a7f37", "#633c01", "#218bff", "#a475f9", "#3192aa", "#8c959f",
    ],
  },
  {
    name: "Gruvbox Dark",
    dark: true,
    credit: credits.gruvbox,
    background: "#282828", foreground: "#ebdbb2", accent: "#8ec07c", cursor: "#ebdbb2", selection: "#504945",
    ansi: [
      "#282828", "#cc241d", "#98971a", "#d79921", "#458588", "#b16286", "#689d6a", "#a89984",
      "#928374", "#fb4934", "#b8bb26", "#fabd2f", "#83a598", "#d3869b", "#8ec07c", "#ebdbb2",
    ],
  },
  {
    name: "Gruvbox Light",
    dark: false,
    credit: credits.gruvbox,
    background: "#fbf1c7", foreground: "#3c3836", accent: "#076678", cursor: "#3c3836", selection: "#d5c4a1",
    ansi: [
      "#fdf4c1", "#cc241d", "#98971a", "#d79921", "#458588", "#b16286", "#689d6a", "#7c6f64",
      "#928374", "#9d0006", "#79740e", "#b57614", "#076678", "#8f3f71", "#427b58", "#3c3836",
    ],
  },
  {
    name: "Kanagawa Wave",
    dark: true,
    credit: credits.kanagawa,
    background: "#1f1f28", foreground: "#dcd7ba", accent: "#7e9cd8", cursor: "#c8c093", selection: "#2d4f67",
    ansi: [
      "#16161d", "#c34043", "#76946a", "#c0a36e", "#7e9cd8", "#957fb8", "#6a9589", "#c8c093",
      "#727169", "#e82424", "#98bb6c", "#e6c384", "#7fb4ca", "#938aa9", "#7aa89f", "#dcd7ba",
    ],
  },
  {
    name: "Kanagawa Dragon",
    dark: true,
    credit: credits.kanagawa,
    background: "#181616", foreground: "#c5c9c5", accent: "#8ba4b0", cursor: "#c8c093", selection: "#2d4f67",
    ansi: [
      "#0d0c0c", "#c4746e", "#8a9a7b", "#c4b28a", "#8ba4b0", "#a292a3", "#8ea4a2", "#c8c093",
      "#a6a69c", "#e46876", "#87a987", "#e6c384", "#7fb4ca", "#938aa9", "#7aa89f", "#c5c9c5",
    ],
  },
  {
    name: "Kanagawa Lotus",
    dark: false,
    credit: credits.kanagawa,
    background: "#f2ecbc", foreground: "#545464", accent: "#4d699b", cursor: "#43436c", selection: "#c9cbd1",
    ansi: [
      "#1f1f28", "#c84053", "#6f894e", "#77713f", "#4d699b", "#b35b79", "#597b75", "#545464",
      "#8a8980", "#d7474b", "#6e915f", "#836f4a", "#6693bf", "#624c83", "#5e857a", "#43436c",
    ],
  },
  {
    name: "Monokai",
    dark: true,
    credit: credits.monokai,
    background: "#272822", foreground: "#f8f8f2", accent: "#a6e22e", cursor: "#f8f8f0", selection: "#575a5a",
    ansi: [
      "#333333", "#c4265e", "#86b42b", "#b3b42b", "#6a7ec8", "#8c6bc8", "#56adbc", "#e3e3dd",
      "#666666", "#f92672", "#a6e22e", "#e2e22e", "#819aff", "#ae81ff", "#66d9ef", "#f8f8f2",
    ],
  },
  {
    name: "Night Owl",
    dark: true,
    credit: credits.nightOwl,
    background: "#011627", foreground: "#d6deeb", accent: "#82aaff", cursor: "#80a4c2", selection: "#093b5e",
    ansi: [
      "#011627", "#ef5350", "#22da6e", "#c5e478", "#82aaff", "#c792ea", "#21c7a8", "#ffffff",
      "#575656", "#ef5350", "#22da6e", "#ffeb95", "#82aaff", "#c792ea", "#7fdbca", "#ffffff",
    ],
  },
  {
    name: "Light Owl",
    dark: false,
    credit: credits.nightOwl,
    background: "#f6f6f6", foreground: "#403f53", accent: "#2aa298", cursor: "#90a7b2", selection: "#e0e0e0",
    ansi: [
      "#403f53", "#de3d3b", "#08916a", "#e0af02", "#288ed7", "#d6438a", "#2aa298", "#93a1a1",
      "#403f53", "#de3d3b", "#08916a", "#daaa01", "#288ed7", "#d6438a", "#2aa298", "#93a1a1",
    ],
  },
  {
    name: "Nightfox",
    dark: true,
    credit: credits.nightfox,
    background: "#192330", foreground: "#cdcecf", accent: "#719cd6", cursor: "#cdcecf", selection: "#2b3b51",
    ansi: [
      "#393b44", "#c94f6d", "#81b29a", "#dbc074", "#719cd6", "#9d79d6", "#63cdcf", "#dfdfe0",
      "#53555d", "#d46b81", "#8ebaa4", "#e0ca8a", "#86abdd", "#b9a1e4", "#7fd5d6", "#e4e4e5",
    ],
  },
  {
    name: "Carbonfox",
    dark: true,
    credit: credits.nightfox,
    background: "#161616", foreground: "#f2f4f8", accent: "#78a9ff", cursor: "#f2f4f8", selection: "#2a2a2a",
    ansi: [
      "#282828", "#ee5396", "#25be6a", "#08bdba", "#78a9ff", "#be95ff", "#33b1ff", "#dfdfe0",
      "#484848", "#f16da6", "#46c880", "#2dc7c4", "#8cb6ff", "#c8a5ff", "#52bdff", "#e4e4e5",
    ],
  },
  {
    name: "Terafox",
    dark: true,
    credit: credits.nightfox,
    background: "#152528", foreground: "#e6eaea", accent: "#a1cdd8", cursor: "#e6eaea", selection: "#293e40",
    ansi: [
      "#2f3239", "#e85c51", "#7aa4a1", "#fda47f", "#5a93aa", "#ad5c7c", "#a1cdd8", "#ebebeb",
      "#4e5157", "#eb746b", "#8eb2af", "#fdb292", "#73a3b7", "#b97490", "#afd4de", "#eeeeee",
    ],
  },
  {
    name: "Dayfox",
    dark: false,
    credit: credits.nightfox,
    background: "#f6f2ee", foreground: "#3d2b5a", accent: "#2848a9", cursor: "#3d2b5a", selection: "#e7d2be",
    ansi: [
      "#352c24", "#a5222f", "#396847", "#ac5402", "#2848a9", "#6e33ce", "#287980", "#f2e9e1",
      "#534c45", "#b3434e", "#577f63", "#b86e28", "#4863b6", "#8452d5", "#488d93", "#f4ece6",
    ],
  },
  {
    name: "Nord",
    dark: true,
    credit: credits.nord,
    background: "#2e3440", foreground: "#d8dee9", accent: "#88c0d0", cursor: "#d8dee9", selection: "#434c5e",
    ansi: [
      "#3b4252", "#bf616a", "#a3be8c", "#ebcb8b", "#81a1c1", "#b48ead", "#88c0d0", "#e5e9f0",
      "#4c566a", "#bf616a", "#a3be8c", "#ebcb8b", "#81a1c1", "#b48ead", "#8fbcbb", "#eceff4",
    ],
  },
  {
    name: "One Dark Pro",
    dark: true,
    credit: credits.oneDarkPro,
    background: "#282c34", foreground: "#abb2bf", accent: "#4aa5f0", cursor: "#528bff", selection: "#41454e",
    ansi: [
      "#3f4451", "#e05561", "#8cc265", "#d18f52", "#4aa5f0", "#c162de", "#42b3c2", "#d7dae0",
      "#4f5666", "#ff616e", "#a5e075", "#f0a45d", "#4dc4ff", "#de73ff", "#4cd1e0", "#e6e6e6",
    ],
  },
  {
    name: "Poimandres",
    dark: true,
    credit: credits.poimandres,
    background: "#1b1e28", foreground: "#a6accd", accent: "#5de4c7", cursor: "#a6accd", selection: "#272c3c",
    ansi: [
      "#1b1e28", "#d0679d", "#5de4c7", "#fffac2", "#89ddff", "#f087bd", "#89ddff", "#ffffff",
      "#a6accd", "#d0679d", "#5de4c7", "#fffac2", "#add7ff", "#f087bd", "#add7ff", "#ffffff",
    ],
  },
  {
    name: "Rosé Pine",
    dark: true,
    credit: credits.rosePine,
    background: "#191724", foreground: "#e0def4", accent: "#ebbcba", cursor: "#e0def4", selection: "#403d52",
    ansi: [
      "#26233a", "#eb6f92", "#31748f", "#f6c177", "#9ccfd8", "#c4a7e7", "#ebbcba", "#e0def4",
      "#6e6a86", "#eb6f92", "#31748f", "#f6c177", "#9ccfd8", "#c4a7e7", "#ebbcba", "#e0def4",
    ],
  },
  {
    name: "Rosé Pine Moon",
    dark: true,
    credit: credits.rosePine,
    background: "#232136", foreground: "#e0def4", accent: "#ea9a97", cursor: "#e0def4", selection: "#44415a",
    ansi: [
      "#393552", "#eb6f92", "#3e8fb0", "#f6c177", "#9ccfd8", "#c4a7e7", "#ea9a97", "#e0def4",
      "#6e6a86", "#eb6f92", "#3e8fb0", "#f6c177", "#9ccfd8", "#c4a7e7", "#ea9a97", "#e0def4",
    ],
  },
  {
    name: "Rosé Pine Dawn",
    dark: false,
    credit: credits.rosePine,
    background: "#faf4ed", foreground: "#575279", accent: "#907aa9", cursor: "#575279", selection: "#dfdad9",
    ansi: [
      "#f2e9e1", "#b4637a", "#286983", "#ea9d34", "#56949f", "#907aa9", "#d7827e", "#575279",
      "#9893a5", "#b4637a", "#286983", "#ea9d34", "#56949f", "#907aa9", "#d7827e", "#575279",
    ],
  },
  {
    name: "Solarized Dark",
    dark: true,
    credit: credits.solarized,
    background: "#002b36", foreground: "#839496", accent: "#268bd2", cursor: "#93a1a1", selection: "#073642",
    ansi: [
      "#073642", "#dc322f", "#859900", "#b58900", "#268bd2", "#d33682", "#2aa198", "#eee8d5",
      "#002b36", "#cb4b16", "#586e75", "#657b83", "#839496", "#6c71c4", "#93a1a1", "#fdf6e3",
    ],
  },
  {
    name: "Solarized Light",
    dark: false,
    credit: credits.solarized,
    background: "#fdf6e3", foreground: "#657b83", accent: "#268bd2", cursor: "#586e75", selection: "#eee8d5",
    ansi: [
      "#073642", "#dc322f", "#859900", "#b58900", "#268bd2", "#d33682", "#2aa198", "#eee8d5",
      "#002b36", "#cb4b16", "#586e75", "#657b83", "#839496", "#6c71c4", "#93a1a1", "#fdf6e3",
    ],
  },
  {
    name: "Tokyo Night",
    dark: true,
    credit: credits.tokyoNight,
    background: "#1a1b26", foreground: "#c0caf5", accent: "#7aa2f7", cursor: "#c0caf5", selection: "#283457",
    ansi: [
      "#15161e", "#f7768e", "#9ece6a", "#e0af68", "#7aa2f7", "#bb9af7", "#7dcfff", "#a9b1d6",
      "#414868", "#ff899d", "#9fe044", "#faba4a", "#8db0ff", "#c7a9ff", "#a4daff", "#c0caf5",
    ],
  },
  {
    name: "Tokyo Night Storm",
    dark: true,
    credit: credits.tokyoNight,
    background: "#24283b", foreground: "#c0caf5", accent: "#7aa2f7", cursor: "#c0caf5", selection: "#2e3c64",
    ansi: [
      "#1d202f", "#f7768e", "#9ece6a", "#e0af68", "#7aa2f7", "#bb9af7", "#7dcfff", "#a9b1d6",
      "#414868", "#ff899d", "#9fe044", "#faba4a", "#8db0ff", "#c7a9ff", "#a4daff", "#c0caf5",
    ],
  },
  {
    name: "Tokyo Night Moon",
    dark: true,
    credit: credits.tokyoNight,
    background: "#222436", foreground: "#c8d3f5", accent: "#82aaff", cursor: "#c8d3f5", selection: "#2d3f76",
    ansi: [
      "#1b1d2b", "#ff757f", "#c3e88d", "#ffc777", "#82aaff", "#c099ff", "#86e1fc", "#828bb8",
      "#444a73", "#ff8d94", "#c7fb6d", "#ffd8ab", "#9ab8ff", "#caabff", "#b2ebff", "#c8d3f5",
    ],
  },
  {
    name: "Tokyo Night Day",
    dark: false,
    credit: credits.tokyoNight,
    background: "#e1e2e7", foreground: "#3760bf", accent: "#2e7de9", cursor: "#3760bf", selection: "#b7c1e3",
    ansi: [
      "#b4b5b9", "#f52a65", "#587539", "#8c6c3e", "#2e7de9", "#9854f1", "#007197", "#6172b0",
      "#a1a6c5", "#ff4774", "#5c8524", "#a27629", "#358aff", "#a463ff", "#007ea8", "#3760bf",
    ],
  },
];
