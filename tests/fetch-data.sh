#!/bin/sh
# scripts/fetch-data.sh, against a mirror on disk that is built from the reference images.
. tests/support/check.sh
need curl
need unzip
need zip
data=$(realpath -m "${RIDGEBENCH_SHARED:-$project/../shared}/data")
[ -d "$data" ] || skip_for_lack_of "$data"
/usr/bin/python3 -c 'import PIL' 2>/dev/null || skip_for_lack_of python3-pil

fetch() {
    "$project/scripts/fetch-data.sh" --mirror "file://$scratch/mirror" "$@" 2>log
}

mirror_path() {
    "$project/scripts/fetch-data.sh" --list | sed -n "s|^$1 [a-z]*://|$scratch/mirror/|p"
}

# As NIST has them: bare pixels, and a table of sizes that lists other subjects too.
mirror_minex() {
    mkdir -p "$1/validation_imagery_raw"
    /usr/bin/python3 - "$data/minex-inked" "$1" >"$1/minexiii_validation_data.h" <<'END'
import pathlib, sys, PIL.Image
for path in sorted(pathlib.Path(sys.argv[1]).glob("*.png")):
    image = PIL.Image.open(path)
    pathlib.Path(sys.argv[2], "validation_imagery_raw", path.stem + ".gray").write_bytes(image.tobytes())
    print('\t\t{"%s.gray", {%d, %d, MINEX_QUALITY_FAIR,' % (path.stem, *image.size))
print('\t\t{"a009_02.gray", {280, 447, MINEX_QUALITY_GOOD,')
END
}

archived=$(cd "$data" && echo fv*)
for set in $archived; do
    archive=$(mirror_path "$set")
    mkdir -p "${archive%/*}"
    (cd "$data" && zip -q -0 -r "$archive" "$set" README.md)
done
mirror_minex "$(mirror_path minex-inked)"

# Every set arrives whole, and nothing else is left.
fetch "all sets" || fail "$(cat log)"
for set in $archived; do
    diff -r "$data/$set" "all sets/$set"
done
[ "$(find "all sets" -mindepth 1 -maxdepth 1 | wc -l)" = 14 ] || fail "not just the 14 sets"
"$RIDGEBENCH" manifest "all sets/minex-inked" >/dev/null 2>log
contains log "127 images of 64 fingers"

# A set that is there is checked, and never replaced.
set=fvc2002-db3-b
fetch "all sets" $set
contains log "already there, and as recorded"
echo changed >"all sets/$set/101_1.tif"
! fetch "all sets" $set || fail "a changed set passed"
contains "all sets/$set/101_1.tif" changed

# A broken-off download goes on: the mirror now has only the second part right.
archive=$(mirror_path $set)
mkdir -p resumed/.downloads/$set
head -c 1000000 "$archive" >resumed/.downloads/$set/images.zip.part
cp "$archive" good.zip
dd if=/dev/zero of="$archive" bs=1000 count=1000 conv=notrunc status=none
fetch resumed $set || fail "$(cat log)"
diff -r "$data/$set" resumed/$set

# Wrong images, an error page and a missing archive each leave no folder, and stop no other set.
cp "$(mirror_path fvc2000-db1-b)" "$archive"
echo "<html>Moved</html>" >"$(mirror_path fvs-168)"
rm "$(mirror_path fvc2004-db1-b)"
! fetch bad $set fvs-168 fvc2004-db1-b fvc2000-db1-b || fail "bad downloads passed"
contains log "Not fetched: $set fvs-168 fvc2004-db1-b."
[ "$(ls bad)" = fvc2000-db1-b ] || fail "left behind: $(ls bad)"
cp good.zip "$archive"
fetch bad $set || fail "a refused download was not fetched afresh"

fetch bad fvc1999 || [ $? = 2 ]
contains log "unknown set fvc1999"
