import type { KnipConfig } from "knip";

/** What a style sheet takes from other files and packages, written as imports so that knip follows it. */
function importsOfStyleSheet(text: string): string {
  const mentions = text.matchAll(/(?:@import |url\()"(?!data:)([^"]+)"/g);
  return [...mentions].map(([, path]) => `import "${path}";`).join("\n");
}

/** `!` marks what `knip --production` reads. That run leaves the tests out, to find source that only they use. */
const config: KnipConfig = ({ production }) => ({
  // What is started or loaded by its path.
  entry: [
    "src/{cli,desktop}/main.ts!",
    "src/host/start.ts!",
    "src/desktop/preload.ts!",
    "src/guest/{document,page,site}.ts!",
    "src/ui/{,phone/}main.tsx!",
    "layers/*/{worker,*Worker}.ts!",
    "resources/attach/**/*.js!",
    "resources/keychain/keychain.mjs!",
    "scripts/*.{ts,js}!",
    "test/**/*.test.ts",
    "test/*/vitest.config.ts",
    "test/agents/rig/{mailServer,mcpServer}.js",
    "test/fakes/{gh.js,headlessAgent.js,killSwitch.cjs,promptAgent.js}",
    "test/fakes/chat/{claude,copilot,gemini,opencode,pi}.js",
    "test/faults/fuzz/{child,targets/*}.ts",
    "test/faults/support/probePreload.cjs",
    "test/promises/{recordSurface,writeHome}.ts",
  ],
  project: [
    "{bin,layers,scripts,services,src}/**/*.{ts,tsx,js,css}!",
    "resources/{attach,keychain}/**/*.{js,mjs}!",
    "test/**/*.{ts,js,cjs}",
    "!test/fixtures/**",
  ],
  compilers: { css: importsOfStyleSheet },
  // A file may export to its test what it also uses itself.
  ignoreExportsUsedInFile: production === true,
  // Programs of the system, not of a package.
  ignoreBinaries: ["dbus-send", "espeak-ng", "fish", "nsenter", "openssl", "sha256sum", "unshare"],
});

export default config;
