#!/bin/sh
# Every naming scheme of the reference table, with its clutter, from folder to stored scores.
. tests/support/check.sh
need sqlite3
table=$(realpath -m "${RIDGEBENCH_SHARED:-$project/../shared}/inputs/names.tsv")
[ -f "$table" ] || skip_for_lack_of "$table"

"$RIDGEBENCH" synth prints --fingers 1 --impressions 8 2>/dev/null

# lay_out SCHEME: a different print under each of its names, and text under each name of clutter.
lay_out() {
    count=0
    while IFS='	' read -r scheme path _; do
        [ "$scheme" = "$1" ] || [ "$scheme" = any ] || continue
        mkdir -p "$1/$(dirname "$path")"
        case $scheme:$path in
        any:*/) ;;
        any:*) echo clutter >"$1/$path" ;;
        *) count=$((count + 1)) && cp "prints/synthetic-1_$count.png" "$1/$path" ;;
        esac
    done <"$table"
}

schemes=$(sed 1d "$table" | cut -f 1 | grep -vx any | uniq)
for name in $schemes; do
    lay_out "$name"
done
# shellcheck disable=SC2086 # one word for each scheme
"$RIDGEBENCH" run $schemes --enhancer threshold --dpi 500 >out 2>log || fail "$(cat log)"
contains log 'minex: 5 images of 3 fingers'
contains log 'b001_02.pgm is finger "001_02", impression "b"'

sqlite3 -tabs :memory: ".import '$table' names" \
    "SELECT a.scheme, a.path, b.path, a.finger = b.finger FROM names a JOIN names b
     ON a.scheme = b.scheme AND a.path < b.path WHERE a.expect = 'image' ORDER BY 1, 2, 3" >expected
sqlite3 -tabs ridgebench.db \
    "SELECT dataset, min(probe, gallery), max(probe, gallery), genuine FROM scores
     ORDER BY 1, 2, 3" >stored
[ -s expected ] || fail "no pairs in $table"
diff expected stored
