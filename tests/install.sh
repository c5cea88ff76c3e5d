#!/bin/sh
# make install and uninstall, and make's message about a missing library.
. tests/support/check.sh
unset MAKEFLAGS MAKELEVEL

# The program under test stands in for a fresh build.
mkdir built
cp "$RIDGEBENCH" built/ridgebench
project_make() {
    make -s -C "$project" BUILD="$scratch/built" -o "$scratch/built/ridgebench" "$@"
}

project_make install DESTDIR="$scratch/staging area" PREFIX=/opt/rb
"staging area/opt/rb/bin/ridgebench" --version >version
contains version 'ridgebench '
contains "staging area/opt/rb/share/man/man1/ridgebench.1" '.TH RIDGEBENCH 1'

project_make uninstall DESTDIR="$scratch/staging area" PREFIX=/opt/rb
[ -z "$(find "staging area" -type f)" ] || fail "uninstall left files behind"

if project_make objects LIBRARIES='sqlite3 no-such-library' 2>message; then
    fail "make went on without a library"
fi
contains message 'Cannot find: no-such-library'
