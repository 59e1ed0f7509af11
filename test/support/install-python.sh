#!/bin/sh
# Installs the Python environments that tests use, each from its list in python/, where python.ts finds them.
# Usage: install-python.sh [NAME...]. With no name, the two that `npm run test:airflow` needs. A second run does nothing.
set -eu
lists="$(cd "$(dirname "$0")" && pwd)/python"
home="${XDG_CACHE_HOME:-$HOME/.cache}/zonda"

if [ ! -x "$home/uv/bin/uv" ]; then
  python3 -m venv "$home/uv"
  "$home/uv/bin/pip" install -q uv
fi

[ $# -gt 0 ] || set -- airflow-newest airflow-oldest
for name; do
  cmp -s "$lists/$name.txt" "$home/$name/installed" && continue
  "$home/uv/bin/uv" venv -q --allow-existing --python python3 "$home/$name"
  "$home/uv/bin/uv" pip install -q --compile-bytecode --python "$home/$name" -r "$lists/$name.txt"
  cp "$lists/$name.txt" "$home/$name/installed"
  echo "Installed $name in $home/$name"
done
