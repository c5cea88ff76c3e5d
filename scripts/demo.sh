#!/bin/sh
# Installs any missing packages, builds, and compares every method on synthetic prints.
#   scripts/demo.sh [FOLDER]      the results go to FOLDER, by default demo/ in the project
set -eu
project=$(cd "$(dirname "$0")/.." && pwd)
folder=${1:-$project/demo}

ridgebench() {
    printf '\n$ ridgebench %s\n' "$*" >&2
    "$project/build/ridgebench" "$@"
}

"$project/scripts/packages.sh" build plot
echo "Building $project/build/ridgebench" >&2
make -s -j"$(nproc)" -C "$project" BUILD=build

mkdir -p "$folder"
cd "$folder"
ridgebench synth prints
ridgebench run prints
ridgebench plot roc -o roc.png
ridgebench report -o report.html

cat <<END

These prints are synthetic. For real ones: $project/build/ridgebench run FOLDER
ROC curves: $PWD/roc.png
Report:     $PWD/report.html
END
