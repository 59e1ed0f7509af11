#!/bin/sh
# Installs Moto, an S3-compatible server, from conda-forge. A second run does nothing.
set -eu

version=5.1.22
prefix="${XDG_CACHE_HOME:-$HOME/.cache}/zonda/moto-$version"
[ -e "$prefix/installed" ] && exit 0
if ! command -v micromamba >/dev/null; then
  echo "Moto was not installed: it needs micromamba, which is missing." >&2
  exit 1
fi

rm -rf "$prefix"
# The package asks for what all of its AWS services need. S3 needs only these, so it is installed by its URL, alone.
micromamba create -y -q -p "$prefix" -c conda-forge \
  python boto3 cryptography requests xmltodict werkzeug python-dateutil responses jinja2 flask flask-cors pyyaml
package=$(micromamba search -c conda-forge "moto=$version" | awk '$1 == "URL" { print $2; exit }')
micromamba install -y -q -p "$prefix" "$package"
"$prefix/bin/python" -c "import moto.server, moto.s3.responses"

touch "$prefix/installed"
echo "Installed Moto in $prefix"
