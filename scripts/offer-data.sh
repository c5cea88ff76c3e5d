#!/bin/sh
# offer-data.sh DIR: names the free sets that DIR lacks and, on a terminal, offers to download them.
set -eu

fetch=$(dirname "$0")/fetch-data.sh
folder=$1
set --
for name in $("$fetch" --list | cut -d ' ' -f 1); do
    [ -e "$folder/$name" ] || set -- "$@" "$name"
done
[ $# -gt 0 ] || exit 0

printf '%s lacks these free sets: %s\n' "$folder" "$*" >&2
if [ ! -t 0 ]; then
    printf 'To download them: %s %s\n' "$fetch" "$folder" >&2
    exit 0
fi
printf 'Download them from their publishers now? [y/N] ' >&2
read -r answer || answer=n
case $answer in
[yY]*) "$fetch" "$folder" "$@" || echo 'Going on with the sets that are there.' >&2 ;;
esac
