/** What an agent's `additions` are given, in a home that holds only `files`. */
export function launchOf(args: string[] = [], files = {}, environment = {}) {
  return {
    args,
    environment,
    cwd: "/p",
    userHome: "/h",
    newId: "new",
    readText: (path) => files[path] ?? null,
  };
}
