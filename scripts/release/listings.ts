/** What a release carries beside its installers. */

export interface Installer {
  readonly name: string;
  readonly sha256: string;
}

/** In the form that `sha256sum --check` reads. */
export function checksums(installers: ReadonlyArray<Installer>): string {
  return installers.map(({ name, sha256 }) => `${sha256}  ${name}\n`).join("");
}

export function homebrewCask(
  version: string,
  homepage: string,
  installers: ReadonlyArray<Installer>,
): string {
  const [arm, intel] = ["arm64", "x64"].map((processor) => {
    const wanted = `Ember-${version}-mac-${processor}.dmg`;
    const image = installers.find(({ name }) => name === wanted);
    if (image === undefined) {
      throw new Error(`The cask needs ${wanted}. Build it on a Mac with that processor, and add it.`);
    }
    return image.sha256;
  });

  return `cask "ember-terminal" do
  arch arm: "arm64", intel: "x64"

  version "${version}"
  sha256 arm:   "${arm}",
         intel: "${intel}"

  url "${homepage}/releases/download/v#{version}/Ember-#{version}-mac-#{arch}.dmg"
  name "Ember"
  desc "Terminal for people who run many coding agents at once"
  homepage "${homepage}"

  app "Ember.app"
  binary "#{appdir}/Ember.app/Contents/Resources/ember/bin/ember"

  zap trash: "~/.ember/window"
end
`;
}
