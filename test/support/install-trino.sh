#!/bin/sh
# Installs a Trino server from conda-forge. It runs on the system's Java 17. A second run does nothing.
set -eu

version=434
prefix="${XDG_CACHE_HOME:-$HOME/.cache}/zonda/trino-$version"
[ -e "$prefix/installed" ] && exit 0
if ! command -v micromamba >/dev/null; then
  echo "Trino was not installed: it needs micromamba, which is missing." >&2
  exit 1
fi

rm -rf "$prefix"
# By its URL, so that no second Java comes with it.
package=$(micromamba search -c conda-forge "trino-server=$version" | awk '$1 == "URL" { print $2; exit }')
micromamba create -y -q -p "$prefix" "$package"

touch "$prefix/installed"
echo "Installed Trino in $prefix"
