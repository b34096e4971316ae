# The installers. `npm run dist` stages the files that are named here, and then runs electron-builder.
appId: dev.ember.terminal
productName: Ember
copyright: Copyright © The Ember maintainers
artifactName: Ember-${version}-${os}-${arch}.${ext}
directories:
  app: release/stage/app
  buildResources: release/stage/icons
  output: release/installers
publish: null

# The archive holds only the desktop shell. The host, Node and the native modules are plain files beside it.
files: ["*", "!**/node_modules/**"]
extraResources:
  - from: release/stage/resources
    to: .
# They are built for Node, and Electron never loads them.
npmRebuild: false

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableCookieEncryption: true
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false

win:
  target: [nsis, zip]
  icon: release/stage/icons/full.png
nsis:
  oneClick: true
  perMachine: false
  artifactName: Ember-${version}-${os}-${arch}-setup.${ext}
  differentialPackage: false

mac:
  target: [dmg]
  icon: release/stage/icons/inset.png
  category: public.app-category.developer-tools
  hardenedRuntime: true
  entitlements: scripts/release/entitlements.plist
  entitlementsInherit: scripts/release/entitlements.plist
  extendInfo:
    NSMicrophoneUsageDescription: Ember listens only while you dictate.
    NSAppleEventsUsageDescription: A program that runs in one of Ember's sessions wants to control another app.
dmg:
  writeUpdateInfo: false

linux:
  target: [AppImage, deb]
  icon: release/stage/icons/full.png
  # `ember` is the command line.
  executableName: ember-app
  syncDesktopName: true
  # Not TerminalEmulator: a desktop may pick such an app to run other programs in, with `-e`.
  category: Development
  synopsis: A terminal for people who run many coding agents at once
appImage:
  # The default turns Chromium's sandbox off for everyone.
  executableArgs: []
deb:
  packageName: ember-terminal
  packageCategory: devel
  # The default list, and two libraries that it lacks and Electron links to.
  depends:
    - libgtk-3-0
    - libnotify4
    - libnss3
    - libxss1
    - libxtst6
    - xdg-utils
    - libatspi2.0-0
    - libuuid1
    - libsecret-1-0
    - libgbm1
    - libasound2t64 | libasound2
  fpm:
    - release/stage/deb/ember=/usr/bin/ember
