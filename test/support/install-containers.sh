#!/bin/sh
# Installs Podman and Compose, and makes stand-ins for the base images, where podman.ts finds them. A second run does nothing.
# It needs root, Debian and micromamba.
set -eu

sources="$(cd "$(dirname "$0")" && pwd)/containers"
prefix="${XDG_CACHE_HOME:-$HOME/.cache}/zonda/containers"
version=$(cat "$0" "$sources"/* | cksum)
grep -qsxF "$version" "$prefix/installed" && exit
if [ "$(id -u)" != 0 ] || ! command -v micromamba >/dev/null; then
  echo "Podman was not installed: that needs root and micromamba." >&2
  exit 1
fi

apt-get install -y -q --no-install-recommends podman runc catatonit netavark aardvark-dns iptables iproute2 debootstrap
mkdir -p "$prefix/context"
cd "$prefix"
forge() {
  [ -d "$1" ] || micromamba create -y -q -p "$prefix/$1" --override-channels -c conda-forge "$2"
}
forge compose docker-compose
forge context/node nodejs=22

# Unpacked and not installed, since Debian's package starts a service.
if [ ! -d registry ]; then
  apt-get download docker-registry
  dpkg-deb --extract docker-registry_*.deb registry
  rm docker-registry_*.deb
fi

store() {
  CONTAINERS_CONF="$sources/containers.conf" podman --storage-driver overlay \
    --root "$prefix/images" --runroot "$prefix/run" --tmpdir "$prefix/tmp" "$@"
}
if ! store image exists localhost/debian; then
  rm -rf debian
  debootstrap --variant=minbase bookworm debian
  tar -C debian --exclude './var/cache/apt/*' -c . |
    store import --change 'ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin' - localhost/debian
  rm -rf debian
fi

cp "$sources"/* context
cp /etc/ssl/certs/ca-certificates.crt context/ca.pem
for image in node:22-bookworm-slim redis:7 postgres:17; do
  store build --pull-never --network host --format docker --target "${image%:*}" -t "docker.io/library/$image" context
done
echo "$version" >installed
echo "Installed Podman's images in $prefix"
