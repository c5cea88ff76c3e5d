#!/bin/sh
# shellcheck disable=SC2086 # $quick is several words
# A rerun does only what is missing, and always gives the scores of a fresh run.
. tests/support/runs.sh

# as_fresh ARGUMENT...: run on the lasting database and on a new one, which must agree
as_fresh() {
    rm -f fresh.db
    succeeds run "$@" --db fresh.db --threads 3
    succeeds run "$@" --threads 1
    same_scores ridgebench.db fresh.db
}

prints set 4 3
mv set/2_2.png later.png
as_fresh set $quick
contains err '11 images of 4 fingers'
contains err '55 scores: 55 computed'
contains out 'Label check'
answers ridgebench.db 'SELECT count(*), sum(genuine) FROM scores' '55|10'
answers ridgebench.db "SELECT count(*) FROM scores
                       WHERE genuine != (substr(probe, 1, 1) = substr(gallery, 1, 1))" 0

# The view holds what `match` says of the same two files.
score=$("$RIDGEBENCH" match set/1_1.png set/1_3.png $quick | sed -n 's/^score: //p')
answers ridgebench.db "SELECT abs(score - $score) < 1e-5 * score FROM scores
                       WHERE probe = '1_1.png' AND gallery = '1_3.png'" 1

cp out table.txt
touch set/*
succeeds run set set $quick --enhancer threshold:radius=7
contains err '55 scores: 0 computed'
cmp out table.txt

# A new image; the experiment that it absorbs takes no more room.
mv later.png set/2_2.png
as_fresh set $quick
contains err '66 scores: 11 computed'
answers ridgebench.db 'SELECT count(*) FROM template; SELECT count(*) FROM score' "12
66"

# A changed image, here a copy of another; then a removed one.
cp set/3_1.png set/3_2.png
as_fresh set $quick
contains err '66 scores: 11 computed'
rm set/1_1.png
as_fresh set $quick
contains err '55 scores: 0 computed'

# Other pairs of the same templates.
as_fresh set $quick --pairs fvc
contains err '16 scores: 0 computed'
as_fresh set $quick --max-impostors 20
contains err 'a seeded sample of 45'
answers ridgebench.db 'SELECT count(*) FROM scores WHERE NOT genuine' 20

# Another scale is other work; going back costs nothing and makes the old result current.
as_fresh set --enhancer threshold --matcher tico --dpi 400
contains err 'scale 1.25'
contains err '55 scores: 55 computed'
as_fresh set $quick
contains err '55 scores: 0 computed'

# A sweep, of which one value is there already.
as_fresh set --enhancer threshold:radius=6..7 --matcher tico --dpi 500
contains err '110 scores: 55 computed'
answers ridgebench.db 'SELECT DISTINCT enhancer FROM scores ORDER BY 1' "threshold
threshold:radius=6"

# A new matcher makes no templates.
templates=$(sqlite3 ridgebench.db 'SELECT count(*) FROM template')
succeeds run set $quick --matcher elastic
contains err '110 scores: 55 computed'
answers ridgebench.db 'SELECT count(*) FROM template' "$templates"

# A manifest's resolution holds for its own row.
printf 'path,finger,dpi\nset/1_2.png,a,400\nset/1_3.png,a,500\nset/2_1.png,b,500\n' >list.csv
succeeds run list.csv --enhancer threshold --matcher tico --db list.db
answers list.db "SELECT group_concat(scale, ' ') FROM images" '1.25 1.0 1.0'
