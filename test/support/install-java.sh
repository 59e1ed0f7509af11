#!/bin/sh
# Installs Java servers from Maven Central, each from its list in java/, where java.ts finds them. It needs Maven and micromamba.
# Usage: install-java.sh NAME... A second run does nothing.
set -eu
lists="$(cd "$(dirname "$0")" && pwd)/java"
home="${XDG_CACHE_HOME:-$HOME/.cache}/zonda"

# Each line of a list is group:artifact:version, or -group:artifact for what to leave out.
pom_of() {
  exclusions=$(sed -n 's|^-\(.*\):\(.*\)|<exclusion><groupId>\1</groupId><artifactId>\2</artifactId></exclusion>|p' "$lists/$1.txt")
  echo "<project><modelVersion>4.0.0</modelVersion><groupId>zonda</groupId><artifactId>$1</artifactId><version>0</version><dependencies>"
  grep -v '^[#-]' "$lists/$1.txt" | while IFS=: read -r group artifact version; do
    echo "<dependency><groupId>$group</groupId><artifactId>$artifact</artifactId><version>$version</version>"
    echo "<exclusions>$exclusions</exclusions></dependency>"
  done
  echo "</dependencies></project>"
}

# This Presto and this Hive run on no later Java.
[ -x "$home/java8/bin/java" ] || micromamba create -y -q -p "$home/java8" --override-channels -c conda-forge openjdk=8

for name; do
  prefix="$home/$name"
  cmp -s "$lists/$name.txt" "$prefix/installed" && continue
  rm -rf "$prefix"
  mkdir -p "$prefix"
  pom_of "$name" >"$prefix/pom.xml"
  mvn -B -q -gs "$lists/settings.xml" -f "$prefix/pom.xml" dependency:copy-dependencies \
    -DoutputDirectory="$prefix/lib" -Dmdep.prependGroupId
  cp "$lists/$name.txt" "$prefix/installed"
  echo "Installed $name in $prefix"
done
