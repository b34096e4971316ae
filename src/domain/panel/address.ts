const LOOPBACK_NAME = /^(?:localhost|.+\.localhost|127(?:\.\d+){3}|\[::1\]|0\.0\.0\.0)$/;

/** A colon that is followed by a port does not end a scheme. */
const SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i;

export function isLoopback({ hostname }: URL): boolean {
  return LOOPBACK_NAME.test(hostname);
}

/** An http or https address as people type it: the scheme may be left out, and `:3000` is this machine. */
export function readAddress(typed: string): URL | null {
  const text = typed.trim().replace(/^:(?=\d)/, "localhost:");
  const hasScheme = SCHEME.test(text);
  const url = /^[/.~]/.test(text) ? null : URL.parse(hasScheme ? text : `http://${text}`);
  if (url === null || (url.protocol !== "http:" && url.protocol !== "https:")) {
    return null;
  }
  if (!hasScheme && url.port === "" && !isLoopback(url)) {
    url.protocol = "https:";
  }
  return url;
}
