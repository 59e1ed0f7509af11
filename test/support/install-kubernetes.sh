#!/bin/sh
# Installs etcd, Kubernetes' programs and Helm from conda-forge, where kubernetes.ts finds them. A second run does nothing.
# conda-forge has them for Linux on x86-64 only.
set -eu

packages="etcd kubernetes-server=1.34.3 kubernetes-node=1.34.3 kubernetes-client=1.34.3 kubernetes-helm=4.2.0"
prefix="${XDG_CACHE_HOME:-$HOME/.cache}/zonda/kubernetes"
grep -qsxF "$packages" "$prefix/installed" && exit
if ! command -v micromamba >/dev/null; then
  echo "Kubernetes was not installed: it needs micromamba, which is missing." >&2
  exit 1
fi
rm -rf "$prefix"
micromamba create -y -q -p "$prefix" --override-channels -c conda-forge $packages
echo "$packages" >"$prefix/installed"
echo "Installed $packages in $prefix"
