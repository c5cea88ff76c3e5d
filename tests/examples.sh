#!/bin/sh
# The Python examples, used as their first lines say.
. tests/support/check.sh
export PYTHONDONTWRITEBYTECODE=1

for python in python3 /usr/bin/python3 ''; do
    [ -n "$python" ] || skip_for_lack_of "Python with NumPy and Pillow"
    if "$python" -c 'import numpy, PIL' 2>/dev/null; then break; fi
done
cp -r "$project/examples" .

"$RIDGEBENCH" synth prints --fingers 4 --impressions 3
"$RIDGEBENCH" enhance prints -o working --working
"$python" examples/enhance_folder.py working mine
"$RIDGEBENCH" run prints --enhancer threshold --enhanced folder=mine \
    --command "command=$python examples/enhance_image.py {in} {out}"

# Both ways of bringing the method give the same scores, and no image fails.
need sqlite3
scores_of() {
    sqlite3 ridgebench.db "SELECT probe, gallery, score FROM scores
                           WHERE enhancer = '$1' AND score >= 0 ORDER BY 1, 2"
}
[ "$(scores_of folder | wc -l)" = 66 ] || fail "not all 66 pairs of 12 images were scored"
[ "$(scores_of folder)" = "$(scores_of command)" ] || fail "--enhanced and --command differ"

# The rates that Python finds in the database are those of the table.
zero_fmr() {
    awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next }
             { print $at["enhancer"], $at["zero_fmr_percent"] }' | sort
}
"$python" examples/read_scores.py ridgebench.db | zero_fmr >theirs
"$RIDGEBENCH" table --format csv | zero_fmr >ours
contains theirs 'threshold '
diff theirs ours
