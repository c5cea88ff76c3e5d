#!/bin/sh
# shellcheck disable=SC2086 # $quick is several words
# Nothing is lost to a kill, Ctrl-C, a full disk or a second run.
. tests/support/runs.sh

sound() {
    answers "$1" 'PRAGMA integrity_check' ok
}

prints set 3 3
succeeds run set $quick --db whole.db

RIDGEBENCH=$RIDGEBENCH "$project/scripts/check-kills.sh" 3 set $quick --enhancer facet >out 2>&1 ||
    fail "$(cat out)"

# The fifth call of this command signals the run, and hangs.
cat >signal.sh <<'END'
echo >>calls
if [ "$(wc -l <calls)" = 5 ]; then kill -"$SIGNAL" $PPID; sleep 60; fi
cp "$1" "$2"
END
set -- set $quick --command 'mine=sh signal.sh {in} {out}' --threads 1
export SIGNAL=TERM
exits 143 run "$@" --db stopped.db
contains err 'the same command continues'
answers stopped.db 'SELECT count(*) FROM scores' 0
succeeds run "$@" --db stopped.db --trust
[ "$(wc -l <calls)" = 10 ] || fail "finished work was repeated"
answers stopped.db "SELECT count(*), min(score) >= 0 FROM scores WHERE enhancer = 'mine'" '36|1'

# A limit on file size stands in for a full disk. What was finished before stays current.
cp whole.db full.db
succeeds run set $quick --enhancer facet --db two.db
(
    ulimit -f $(($(wc -c <full.db) / 512 + 16))
    exits 1 run set $quick --enhancer facet --db full.db
)
contains err 'full.db: '
contains err 'the same command continues'
sound full.db
same_scores whole.db full.db
succeeds run set $quick --enhancer facet --db full.db
same_scores two.db full.db

"$RIDGEBENCH" run set $quick --db shared.db >/dev/null 2>err-1 &
succeeds run set --enhancer facet --matcher tico --dpi 500 --db shared.db
wait $! || fail "$(cat err-1)"
sound shared.db
same_scores two.db shared.db
