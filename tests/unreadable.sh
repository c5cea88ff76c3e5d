#!/bin/sh
# shellcheck disable=SC2086 # $quick is several words
# Unreadable images stop a run or are left out; images without a print are counted.
. tests/support/runs.sh

prints set 3 3
succeeds run set --enhancer threshold --matcher tico --db clean.db

head -c 2000 set/1_1.png >set/1_4.png
: >set/4_1.png
exits 1 run set $quick
contains err 'set/1_4.png: '
contains err 'set/4_1.png: '
contains err '2 images are unreadable'
answers ridgebench.db 'SELECT count(*) FROM score' 0

# Leaving them out is the same as their not being there.
succeeds run set --enhancer threshold --matcher tico --skip-unreadable
contains err 'left out set/1_4.png: '
contains out 'left out'
same_scores ridgebench.db clean.db
exits 1 run set $quick

mkdir huge
cp set/1_1.png set/1_2.png huge
{ printf 'P5 4000 10 255\n' && head -c 40000 /dev/zero; } >huge/2_1.pgm
printf 'path,finger,dpi\n1_1.png,a,500\n1_2.png,a,500\n2_1.pgm,b,100\n' >huge/list.csv
exits 1 run huge/list.csv --enhancer threshold --db huge.db
contains err '1 image is unreadable'

mkdir lonely
cp set/1_1.png set/1_4.png set/2_1.png lonely
exits 1 run lonely $quick --skip-unreadable
contains err 'no genuine pair'

rm set/1_4.png set/4_1.png
{ printf 'P5 200 200 255\n' && head -c 40000 /dev/zero; } >set/2_4.pgm
succeeds run set $quick
contains err 'failed on 1 image, namely 2_4.pgm: no fingerprint found'
answers ridgebench.db "SELECT count(*), max(score) FROM scores WHERE '2_4.pgm' IN (probe, gallery)" '9|-1.0'
answers ridgebench.db 'SELECT count(*) FROM scores WHERE score >= 0' 36
