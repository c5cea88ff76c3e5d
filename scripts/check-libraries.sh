#!/bin/sh
# For the Makefile: names the libraries that are missing, and how to get them.
#   COMPILE=... PKG_CONFIG=... scripts/check-libraries.sh PACKAGE-GROUP (MODULE | HEADER.h)...
set -eu
group=$1
shift

found() {
    case $1 in
    *.h) echo "#include <$1>" | $COMPILE -E -x c - ;;
    *) $PKG_CONFIG --exists "$1" ;;
    esac
}

missing=
for library; do
    found "$library" >/dev/null 2>&1 || missing="${missing:+$missing, }$library"
done
[ -n "$missing" ] || exit 0

packages=$("$(dirname "$0")/packages.sh" --list "$group")
{
    echo "Cannot find: $missing"
    [ -z "$packages" ] || echo "On Debian or Ubuntu: sudo apt-get install $packages"
    echo "For libraries in a place of your own, set PKG_CONFIG_PATH, CPPFLAGS and LDFLAGS."
} >&2
exit 1
