/** Reads a leading `~` as the home folder, as a shell would have. */
export function expandHome(path: string, userHome: string): string {
  return path.replace(/^~(?=$|[\\/])/, () => userHome);
}
