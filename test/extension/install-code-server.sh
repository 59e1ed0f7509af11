#!/bin/sh
# Installs code-server, a real VS Code that a browser can drive, for the extension's system test.
# It comes from npm, and needs Node 20, ripgrep, python3, make and a C++ compiler. A second run does nothing.
set -eu

# VS Code 1.100, the oldest that the extension supports and the last that runs on Node 20.
version=4.100.3
app="${XDG_CACHE_HOME:-$HOME/.cache}/zonda/code-server-$version"
vscode="$app/lib/vscode"
[ -e "$app/installed" ] && exit 0

refuse() {
  echo "code-server was not installed: $1" >&2
  exit 1
}
case $(node -v) in v20.*) ;; *) refuse "it needs Node 20, and this is $(node -v)." ;; esac
case $app in *" "*) refuse "node-gyp cannot build in $app. Set XDG_CACHE_HOME to a path without spaces." ;; esac
for program in rg python3 make c++; do
  command -v $program >/dev/null || refuse "$program is missing. On Debian: apt-get install ripgrep python3 make g++"
done

rm -rf "$app"
mkdir -p "$app"
cd "$app"
archive=$(npm pack "code-server@$version" --loglevel=error)
tar -xzf "$archive" --strip-components=1
rm "$archive"

# Its install scripts download programs from outside the registry, so their work is done below.
for folder in "$app" "$vscode" "$vscode/extensions"; do
  (cd "$folder" && npm install --prefix . --omit=dev --ignore-scripts --no-audit --no-fund --loglevel=error)
done
export JOBS=max
(cd node_modules/argon2 && npm run install -- --build-from-source >/dev/null)
for addon in @vscode/spdlog native-watchdog node-pty; do
  (cd "$vscode/node_modules/$addon" && npm exec --no -c "node-gyp rebuild --loglevel=error" >/dev/null)
done
ln -s node_modules "$vscode/node_modules.asar"
mkdir -p "$vscode/node_modules/@vscode/ripgrep/bin"
ln -s "$(command -v rg)" "$vscode/node_modules/@vscode/ripgrep/bin/rg"

touch "$app/installed"
echo "Installed code-server in $app"
