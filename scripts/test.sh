#!/bin/sh
# Installs any missing packages, builds, and runs the tests. Arguments go to make.
set -eu
cd "$(dirname "$0")/.."
scripts/packages.sh build plot test
exec make -s -j"$(nproc)" test "$@"
