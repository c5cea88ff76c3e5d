#!/bin/sh
# shellcheck disable=SC2086 # $quick is several words
# Shards merge to the scores of a single run, however the work is divided.
. tests/support/runs.sh

# sharded N ARGUMENT...
sharded() {
    count=$1
    shift
    rm -f ./*.db
    succeeds run "$@" --db single.db
    cp out table.txt
    : >calls
    for shard in $(seq "$count"); do
        succeeds run "$@" --shard "$shard/$count" --db "shard-$shard.db"
    done
    succeeds merge shard-*.db --db merged.db
    same_scores single.db merged.db
    cmp out table.txt
}

total() {
    for db in shard-*.db; do sqlite3 "$db" "SELECT count(*) FROM $1"; done | awk '{n += $1} END {print n}'
}

prints a/set 3 2 1
prints b/set 2 2 2

# Whole experiments: nothing is done twice, or left for the merge.
: >b/set/3_1.png
sharded 3 a/set b/set $quick --enhancer facet --skip-unreadable
contains err '42 scores: 0 computed'
[ "$(total template)" = 20 ] || fail "the shards made $(total template) templates"

# Where enhancing costs more than matching, the images are divided; some shards get none.
cat >copy.sh <<'END'
echo >>calls
cp "$1" "$2"
END
sharded 9 a/set $quick --command 'mine=sh copy.sh {in} {out}'
[ "$(wc -l <calls)" = 6 ] || fail "the command ran $(wc -l <calls) times"

# Where matching costs more, the pairs are divided. Tiny blank images make that case cheaply.
cp -r a/set many
for finger in $(seq 10 420); do printf 'P5 9 9 255\n%081d' "$finger" >"many/${finger}_1.pgm"; done
sharded 3 many $quick
contains err '86736 scores: 0 computed'
[ "$(total score)" = 86736 ] || fail "the shards made $(total score) scores"
answers shard-1.db 'SELECT count(*) FROM scores' 0

sharded 3 a/set $quick
succeeds merge shard-3.db shard-1.db shard-2.db --db merged.db
same_scores single.db merged.db

refused() {
    message=$1
    shift
    exits 1 merge "$@" --db refused.db
    contains err "$message"
    [ ! -e refused.db ] || fail "a refused merge made its database"
}
refused 'missing shard 2/3' shard-1.db shard-3.db
refused 'shard 1/3 is repeated' shard-1.db shard-2.db shard-3.db shard-1.db
refused 'not a shard' shard-1.db shard-2.db shard-3.db single.db
succeeds run a/set $quick --pairs fvc --shard 2/3 --db other.db
refused 'different runs' shard-1.db other.db shard-3.db
succeeds run a/set $quick --shard 2/2 --db other.db
refused 'different runs' shard-1.db other.db shard-3.db
exits 1 run b/set $quick --shard 1/1 --db other.db
refused 'unfinished' other.db
exits 2 merge shard-1.db shard-2.db shard-3.db --db shard-1.db
for shard in 0/3 4/3 1 1/ 1/3x; do exits 2 run a/set $quick --shard $shard; done
