/** The grammars of highlight.js that the page has, with the endings, or whole names, of their files. */
const FILES = {
  bash: "sh bash zsh bashrc zshrc profile env",
  c: "c h",
  clojure: "clj cljs cljc edn",
  cmake: "cmake cmakelists.txt",
  cpp: "cc cpp cxx hh hpp hxx",
  csharp: "cs",
  css: "css",
  dart: "dart",
  diff: "diff patch",
  dockerfile: "dockerfile containerfile",
  elixir: "ex exs",
  erlang: "erl hrl",
  go: "go",
  graphql: "graphql gql",
  groovy: "groovy gradle",
  haskell: "hs",
  ini: "ini toml cfg conf properties editorconfig",
  java: "java",
  javascript: "js jsx mjs cjs",
  json: "json jsonc json5 jsonl",
  julia: "jl",
  kotlin: "kt kts",
  less: "less",
  lua: "lua",
  makefile: "mk makefile gnumakefile",
  markdown: "md mdx markdown",
  nix: "nix",
  objectivec: "m mm",
  ocaml: "ml mli",
  perl: "pl pm",
  php: "php",
  powershell: "ps1 psm1",
  protobuf: "proto",
  python: "py pyi",
  r: "r",
  ruby: "rb rake gemspec gemfile rakefile",
  rust: "rs",
  scala: "scala sbt",
  scss: "scss",
  sql: "sql",
  swift: "swift",
  typescript: "ts tsx mts cts",
  xml: "xml html htm svg vue svelte plist csproj",
  yaml: "yaml yml",
} as const;

export type Language = keyof typeof FILES;

const languages = new Map(
  Object.entries(FILES).flatMap(([language, endings]) =>
    endings.split(" ").map((ending) => [ending, language as Language] as const),
  ),
);

const FENCE_NAMES: ReadonlyMap<string, Language> = new Map<string, Language>([
  ...Object.keys(FILES).map((name) => [name, name as Language] as const),
  ["shell", "bash"],
  ["console", "bash"],
  ["c++", "cpp"],
  ["c#", "csharp"],
  ["golang", "go"],
]);

/** By what follows a Markdown fence: a language's name, a file's ending, or a path. */
export function languageOfFence(info: string): Language | undefined {
  const [name = ""] = info
    .trim()
    .toLowerCase()
    .split(/[\s,:{]/, 1);
  return FENCE_NAMES.get(name) ?? languageOf(name);
}

export function languageOf(path: string): Language | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1).toLowerCase();
  const ending = name.slice(name.lastIndexOf(".") + 1);
  return languages.get(name) ?? languages.get(ending);
}
