# shellcheck shell=sh
# What every test script starts from: $project, $RIDGEBENCH, and an empty folder to work in.
set -eu
project=$(cd "$(dirname "$0")/.." && pwd)
RIDGEBENCH=$(realpath "${RIDGEBENCH:-$project/build/ridgebench}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "$*" >&2
    exit 1
}

skip_for_lack_of() {
    echo "skipped: $1 is missing"
    exit 77
}

need() {
    command -v "$1" >/dev/null || skip_for_lack_of "$1"
}

# contains FILE TEXT
contains() {
    grep -qF -- "$2" "$1" || fail "\"$2\" is not in $1: $(head -c 2000 "$1")"
}
