# shellcheck shell=sh
# What the tests of `run` and `merge` share.
. tests/support/check.sh
need sqlite3

# prints DIR FINGERS IMPRESSIONS [SEED]: synthetic prints, named as FVC names them
prints() {
    "$RIDGEBENCH" synth "$1" --fingers "$2" --impressions "$3" --seed "${4:-1}" >/dev/null 2>&1
    rm -r "$1/.truth"
    for file in "$1"/synthetic-*; do mv "$file" "$1/${file##*/synthetic-}"; done
}

# succeeds COMMAND... and exits STATUS COMMAND... run ridgebench, into the files `out` and `err`
exits() {
    expected=$1 status=0
    shift
    "$RIDGEBENCH" "$@" >out 2>err || status=$?
    [ $status = "$expected" ] || fail "ridgebench $* gave $status, not $expected: $(cat err)"
}

succeeds() {
    exits 0 "$@"
}

# The arguments of the quickest experiment.
# shellcheck disable=SC2034 # the tests use it
quick='--enhancer=threshold --matcher=tico --dpi=500'

# scores DB: every bit of every score in the view
scores() {
    sqlite3 "$1" "SELECT dataset, enhancer, matcher, probe, gallery, genuine, ieee754(score)
                  FROM scores ORDER BY 1, 2, 3, 4, 5"
}

same_scores() {
    scores "$1" >first.txt
    scores "$2" >second.txt
    [ -s first.txt ] || fail "$1 has no scores"
    cmp -s first.txt second.txt || fail "$1 and $2 differ: $(diff first.txt second.txt | head -5)"
}

# answers DB SQL ANSWER
answers() {
    answer=$(sqlite3 "$1" "$2")
    [ "$answer" = "$3" ] || fail "$2 gave \"$answer\", not \"$3\""
}
