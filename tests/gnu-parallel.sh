#!/bin/sh
# shellcheck disable=SC2086 # $quick is several words
# The GNU parallel script gives the scores of a single run.
. tests/support/runs.sh

need parallel

prints "it's a set" 3 2
set -- "it's a set" $quick --enhancer facet:L=3+5 --command 'a "b"=cp {in} {out}'
succeeds run "$@" --db single.db
export RIDGEBENCH
HOME=$scratch "$project/scripts/run-parallel.sh" 3 'merged {}.db' "$@" >out 2>err || fail "$(cat err)"
same_scores single.db 'merged {}.db'
contains out 'EER'

# A shard that fails leaves no result.
: >"it's a set/1_3.png"
! HOME=$scratch "$project/scripts/run-parallel.sh" 2 failed.db "$@" >out 2>err || fail "it succeeded"
[ ! -e failed.db ] || fail "failed shards were merged"
