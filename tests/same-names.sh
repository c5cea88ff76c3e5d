#!/bin/sh
# shellcheck disable=SC2086 # $quick is several words
# Datasets with one name are never mixed or overwritten; one that moves stays itself.
. tests/support/runs.sh

names() {
    answers "$1" "SELECT group_concat(dataset || ':' || n, ', ')
                  FROM (SELECT dataset, count(*) AS n FROM scores GROUP BY 1 ORDER BY 1)" "$2"
}

prints 2002/DB1 2 3 1
prints 2004/DB1 2 2 2
prints other 3 3 3

succeeds run 2002/DB1 2004/DB1 $quick --db both.db
names both.db '2002/DB1:15, 2004/DB1:6'
succeeds run 2004/DB1/ $quick --db both.db
names both.db '2002/DB1:15, 2004/DB1:6'

succeeds run 2002/DB1 $quick
succeeds run 2004/DB1 $quick
contains err "is named '2004/DB1'"
names ridgebench.db '2004/DB1:6, DB1:15'

# A copy is the same dataset, until it is changed.
mkdir copy
cp -r 2002/DB1 copy
succeeds run copy/DB1 $quick
names ridgebench.db '2004/DB1:6, DB1:15'
rm copy/DB1/1_1.png
succeeds run copy/DB1 $quick
names ridgebench.db '2004/DB1:6, DB1:15, copy/DB1:10'

# Moved, and grown.
mv 2004 moved
cp other/1_1.png moved/DB1/3_1.png
succeeds run moved/DB1 $quick
contains err '10 scores: 4 computed'
names ridgebench.db '2004/DB1:10, DB1:15, copy/DB1:10'

# Other images unpacked in its place, and then the first ones again.
mv 2002/DB1 first
mv other 2002/DB1
succeeds run 2002/DB1 $quick
contains err "kept as 'DB1 (earlier)'"
names ridgebench.db '2004/DB1:10, DB1:36, DB1 (earlier):15, copy/DB1:10'
rm -r 2002/DB1
mv first 2002/DB1
succeeds run 2002/DB1 $quick
contains err '15 scores: 0 computed'
names ridgebench.db '2004/DB1:10, DB1:15, DB1 (earlier 2):36, copy/DB1:10'

# A renamed folder, and then the manifest that corrects it, are not counted beside it.
prints draft 2 3 4
succeeds run draft $quick --db one.db
mv draft final
succeeds run final $quick --db one.db
contains err 'takes the place of'
names one.db 'final:15'
succeeds manifest final -o final.csv
sed -i /1_1.png/d final.csv
succeeds run final.csv $quick --db one.db
names one.db 'final:10'
succeeds run final $quick --db one.db
names one.db 'final:15'

# One renamed over another takes its name too.
prints next 2 2 5
succeeds run final next $quick --db over.db
mv next gone
mv final next
succeeds run next $quick --db over.db
names over.db 'next:15, next (earlier):6'
mv next final

# A manifest of a small part is a dataset of its own.
succeeds run final $quick --db part.db
sed -i '/_3.png/d' final.csv
succeeds run final.csv $quick --db part.db
names part.db 'final:15, final.csv:3'

# A copy or a part of a dataset would narrow the mean's interval without adding a finger.
prints whole 3 2 6
prints apart 3 2 7
cp -r whole part
rm part/*3_?.png
succeeds run whole apart $quick --db means.db
succeeds table --db means.db --means --format csv
mv out before.csv
succeeds run part $quick --db means.db
succeeds table --db means.db --means --format csv
cmp -s out before.csv || fail "the mean counted a repeated dataset: $(cat out)"
contains err 'part is in no mean: it repeats images of whole'
