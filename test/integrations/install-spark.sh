#!/bin/sh
# Installs conda-forge's pyspark, which holds spark-submit, for the Spark system test. A second run does nothing.
# Running it needs Java 17 and python3.
set -eu

version=4.1.2
prefix="${XDG_CACHE_HOME:-$HOME/.cache}/zonda/pyspark-$version"
[ -e "$prefix/installed" ] && exit 0
if ! command -v micromamba >/dev/null; then
  echo "Spark was not installed: micromamba is missing." >&2
  exit 1
fi

rm -rf "$prefix"
# Its dependencies are pandas and the like, which the test does not use. With no Python, it lands in $prefix/pyspark.
micromamba create -y -q -p "$prefix" -c conda-forge --override-channels --no-deps "pyspark=$version"
chmod +x "$prefix"/pyspark/bin/*
touch "$prefix/installed"
echo "Installed Spark in $prefix/pyspark"
