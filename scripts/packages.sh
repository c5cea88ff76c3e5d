#!/bin/sh
# Installs whichever Debian or Ubuntu packages of the named groups are missing, and says so.
#   scripts/packages.sh [--list] GROUP...      with --list, only prints the missing ones
set -eu

# PACKAGE=PROGRAM is not needed if that program is there, wherever it came from.
packages_of() {
    case $1 in
    build) echo gcc=cc make=make pkg-config=pkg-config libc6-dev libsqlite3-dev libpng-dev \
        libtiff-dev libjpeg-dev libopenjp2-7-dev libfftw3-dev libxxhash-dev libcsv-dev ;;
    plot) echo gnuplot-nox=gnuplot ;;
    test) echo libcmocka-dev sqlite3=sqlite3 python3-numpy python3-pil parallel curl=curl \
        unzip=unzip zip=zip groff-base=groff ;;
    browser) echo chromium=chromium ;;
    latex) echo texlive-latex-recommended ;;
    lint) echo clang-format=clang-format clang-tidy=clang-tidy libomp-dev shellcheck=shellcheck \
        mypy python3-typeshed flake8 ;;
    fuzz) echo clang=clang libclang-rt-dev libomp-dev ;;
    bench) echo libfprint-2-dev libglib2.0-dev libgusb-dev ;;
    arm) echo gcc-aarch64-linux-gnu libc6-dev-arm64-cross ;;
    *) echo "packages.sh: no group '$1'" >&2; exit 2 ;;
    esac
}

present() {
    case $1 in
    *=*) command -v "${1#*=}" >/dev/null ;;
    *) dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed ;;
    esac
}

apt_get() {
    set -- env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@"
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

list_only=false
if [ "${1:-}" = --list ]; then list_only=true; shift; fi

missing=
for group; do
    packages=$(packages_of "$group")
    for package in $packages; do
        present "$package" || missing="$missing ${package%=*}"
    done
done

if $list_only; then
    echo "${missing# }"
elif [ -z "$missing" ]; then
    exit 0
elif ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed. Needed, by Debian's names:$missing" >&2
else
    echo "Installing missing packages:$missing" >&2
    # One unreachable source fails the update, yet the others may well serve.
    apt_get update || true
    # shellcheck disable=SC2086 # one word for each package
    apt_get install -y --no-install-recommends --no-remove $missing >/dev/null || {
        echo "That failed. Ask an administrator to run: apt-get install$missing" >&2
        exit 1
    }
fi
