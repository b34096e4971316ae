name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  contents: read

env:
  EMBER_HOMEPAGE: ${{ github.server_url }}/${{ github.repository }}

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  # A package holds its runner's own Node and native modules, so each processor has a runner.
  build:
    strategy:
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - name: Check that the tag is the package's version
        shell: bash
        run: test "$GITHUB_REF_NAME" = "v$(node --print 'require("./package.json").version')"
      # Before any secret is in the environment.
      - run: npm ci
      - run: npm ci --prefix scripts/release --ignore-scripts
      - name: Build, and sign and notarise where there are secrets for it
        run: npm run dist
        env:
          EMBER_MAINTAINER_EMAIL: ${{ vars.MAINTAINER_EMAIL }}
          CSC_LINK: ${{ runner.os == 'macOS' && secrets.MAC_CERTIFICATE || '' }}
          CSC_KEY_PASSWORD: ${{ runner.os == 'macOS' && secrets.MAC_CERTIFICATE_PASSWORD || '' }}
          APPLE_ID: ${{ runner.os == 'macOS' && secrets.APPLE_ID || '' }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ runner.os == 'macOS' && secrets.APPLE_APP_SPECIFIC_PASSWORD || '' }}
          APPLE_TEAM_ID: ${{ runner.os == 'macOS' && secrets.APPLE_TEAM_ID || '' }}
          WIN_CSC_LINK: ${{ runner.os == 'Windows' && secrets.WINDOWS_CERTIFICATE || '' }}
          WIN_CSC_KEY_PASSWORD: ${{ runner.os == 'Windows' && secrets.WINDOWS_CERTIFICATE_PASSWORD || '' }}
      - uses: actions/upload-artifact@v4
        with:
          name: installers-${{ matrix.os }}
          if-no-files-found: error
          path: |
            release/installers/Ember-*
            !release/installers/*.blockmap

  publish:
    needs: [test, build]
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: actions/download-artifact@v4
        with:
          pattern: installers-*
          merge-multiple: true
          path: release/installers
      - name: Write the checksums and the Homebrew cask
        run: node scripts/releaseFiles.ts release/installers "$EMBER_HOMEPAGE"
      - name: Publish the release
        run: >-
          gh release create "$GITHUB_REF_NAME" release/installers/* --verify-tag --generate-notes
          --prerelease="$IS_PRERELEASE"
        env:
          GH_TOKEN: ${{ github.token }}
          IS_PRERELEASE: ${{ contains(github.ref_name, '-') }}
