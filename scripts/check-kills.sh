#!/bin/bash
# Kills a run at random moments, and checks that each time the database is sound, shows no
# unfinished result, and is finished by the same command with the scores of an unbroken run.
#   scripts/check-kills.sh [KILLS [RUN-ARGUMENT...]]     by default 50, on synthetic prints
set -euo pipefail
ridgebench=${RIDGEBENCH:-$(dirname "$0")/../build/ridgebench}
kills=${1:-50}
shift || true
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
RANDOM=${SEED:-1}

if (($# == 0)); then
    "$ridgebench" synth "$work/prints" --fingers 20 --impressions 8 >/dev/null
    set -- "$work/prints" --enhancer facet --enhancer threshold --matcher tico --matcher elastic
fi

fail() {
    echo "kill $kill, after $delay ms: $*" >&2
    exit 1
}

# A database that was killed before its first commit has no view yet.
scores() {
    sqlite3 "$1" "SELECT 1 FROM sqlite_master WHERE name = 'scores'" | grep -q 1 || return 0
    sqlite3 "$1" "SELECT dataset, enhancer, matcher, probe, gallery, genuine, ieee754(score)
                  FROM scores ORDER BY 1, 2, 3, 4, 5"
}

counts() {
    cut -d '|' -f 1-3 "$1" | uniq -c | sort
}

start=$(date +%s%3N)
"$ridgebench" run "$@" --db "$work/whole.db" &>"$work/log" || { cat "$work/log" >&2; exit 1; }
length=$(($(date +%s%3N) - start))
scores "$work/whole.db" >"$work/whole"

landed=0
for ((kill = 1; kill <= kills; kill++)); do
    db=$work/killed.db
    rm -f "$db"
    delay=$((1 + RANDOM * length / 32768))
    "$ridgebench" run "$@" --db "$db" &>/dev/null &
    sleep "$((delay / 1000)).$(printf %03d $((delay % 1000)))"
    kill -9 $! 2>/dev/null || true
    wait $! 2>/dev/null || landed=$((landed + 1))

    # Checked on a copy, so that ridgebench itself meets whatever the kill left.
    rm -f "$work"/copy.db*
    for file in "$db"*; do [[ ! -e $file ]] || cp "$file" "${file/killed.db/copy.db}"; done
    [[ $(sqlite3 "$work/copy.db" 'PRAGMA integrity_check') == ok ]] || fail "the database is damaged"
    scores "$work/copy.db" >"$work/shown"
    [[ -z $(comm -23 <(counts "$work/shown") <(counts "$work/whole")) ]] ||
        fail "an unfinished experiment is shown"

    "$ridgebench" run "$@" --db "$db" &>"$work/log" || fail "$(cat "$work/log")"
    scores "$db" | cmp -s - "$work/whole" || fail "the scores differ"
done
echo "$kills runs, $landed of them killed before their end: all gave the same $(wc -l <"$work/whole") scores"
