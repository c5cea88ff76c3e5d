#!/bin/sh
# Includes point only towards the earlier layers, SQLite stays in db/, and only cli/ prints or exits.
. tests/support/check.sh

# only_includes LAYER OTHERS: prints each include of ours that is from neither.
only_includes() {
    grep -rn '^ *# *include *"' "$1" | grep -vE "include *\"($1/|$2)" || true
}

violations() {
    only_includes core 'core/'
    only_includes image 'core/'
    only_includes dataset 'core/|image/'
    only_includes enhance 'core/|image/'
    only_includes minutiae 'core/|image/'
    only_includes match 'core/|minutiae/template\.h'
    only_includes db 'core/'
    only_includes eval 'core/|image/|dataset/|enhance/|minutiae/|match/|db/'
    only_includes cli 'core/|image/|dataset/|enhance/|minutiae/|match/|db/|eval/'
    grep -rn '<sqlite3\.h>' core image dataset enhance minutiae match eval cli || true
    # Running out of memory is the one reason for which a library may end the process.
    grep -rnE '\b(printf|puts|putchar|perror|exit)\([^'"'"']|[ (]std(out|err)\b' --exclude=arena.c \
        core image dataset enhance minutiae match db eval || true
}

# The check can fail.
mkdir core image dataset enhance minutiae match db eval cli
echo '#include "enhance/enhancer.h"' >image/up.c
echo '#include "minutiae/extract.h"' >match/sideways.c
echo '#include <sqlite3.h>' >eval/sql.c
echo 'void f(void) { exit(1); }' >db/exits.c
echo '#include "minutiae/template.h"' >match/allowed.c
[ "$(violations | wc -l)" = 4 ] || fail "expected the four planted violations, got: $(violations)"

cd "$project"
found=$(violations)
[ -z "$found" ] || fail "$found"
