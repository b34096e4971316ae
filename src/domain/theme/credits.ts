import type { Credit } from "./theme.ts";

function mit(project: string, author: string, repository: string): Credit {
  return { project, author, licence: "MIT", url: `https://github.com/${repository}` };
}

/** Who made each borrowed palette, and the repository that its colours come from. */
export const credits = {
  ayu: mit("Ayu", "Ike Kurghinyan", "ayu-theme/vscode-ayu"),
  catppuccin: mit("Catppuccin", "Catppuccin", "catppuccin/ghostty"),
  dracula: mit("Dracula", "Dracula Theme", "dracula/windows-terminal"),
  everforest: mit("Everforest", "sainnhe", "sainnhe/everforest-vscode"),
  github: mit("GitHub", "Primer", "primer/github-vscode-theme"),
  gruvbox: mit("Gruvbox", "Pavel Pertsev", "morhetz/gruvbox-contrib"),
  kanagawa: mit("Kanagawa", "Tommaso Laurenzi", "rebelot/kanagawa.nvim"),
  monokai: mit("Monokai", "Wimer Hazenberg; terminal colours by Microsoft", "microsoft/vscode"),
  nightOwl: mit("Night Owl", "Sarah Drasner", "sdras/night-owl-vscode-theme"),
  nightfox: mit("Nightfox", "James Simpson", "EdenEast/nightfox.nvim"),
  nord: mit("Nord", "Sven Greb", "nordtheme/xresources"),
  oneDarkPro: mit("One Dark Pro", "Binaryify", "Binaryify/OneDark-Pro"),
  poimandres: mit("Poimandres", "drcmda", "drcmda/poimandres-theme"),
  rosePine: mit("Rosé Pine", "Rosé Pine", "rose-pine/kitty"),
  solarized: mit("Solarized", "Ethan Schoonover", "altercation/solarized"),
  tokyoNight: mit("Tokyo Night", "Folke Lemaitre", "folke/tokyonight.nvim"),
};
