#!/bin/sh
# shellcheck disable=SC2086 # $quick is several words
# Running a program as a method, with --command.
. tests/support/runs.sh

# mine DB CMD ARGUMENT...: exits 0 unless $want says otherwise
mine() {
    db=$1 command=$2
    shift 2
    : >calls
    exits "${want:-0}" run "it's a set" $quick --db "$db" --command "mine=$command" "$@"
}

calls() {
    [ "$(wc -l <calls)" = "$1" ] || fail "the command ran $(wc -l <calls) times, not $1"
}

prints "it's a set" 3 2
export TMPDIR="$scratch/odd \$(tmp) 'folder'"
mkdir "$TMPDIR"

# A grey output is binarised as threshold does it, so a copy scores as threshold does.
cat >'my copy.sh' <<'END'
echo >>calls
[ ! -e broken ] || { echo 'no module named numpy' >&2; exit 1; }
cp "$1" "$2"
END
copy="sh 'my copy.sh' {in} {out}"
touch broken
want=1 mine copy.db "$copy"
contains err 'mine failed on every image'
contains err 'no module named numpy'
answers copy.db "SELECT count(*) FROM scores WHERE enhancer = 'mine'" 0
rm broken
mine copy.db "$copy"
calls 6
contains err 'grey images'
answers copy.db "SELECT count(*) FROM scores a JOIN scores b USING (probe, gallery, score)
                 WHERE a.enhancer = 'mine' AND b.enhancer = 'threshold'" 15
[ -z "$(ls "$TMPDIR")" ] || fail "temporary files were left"

# A rerun checks one image. A command that is broken by then loses nothing.
mine copy.db "$copy"
calls 1
touch broken
want=1 mine copy.db "$copy"
contains err 'now fails'
mine copy.db "$copy" --trust
calls 0
rm broken
mine copy.db "$copy" --redo
calls 6
echo '# edited' >>'my copy.sh'
mine copy.db "$copy"
calls 6

# So a change to a file that the command does not name is noticed too.
echo '. ./module.sh' >outer.sh
cp 'my copy.sh' module.sh
mine module.db 'sh outer.sh {in} {out}'
cat >module.sh <<'END'
"$RIDGEBENCH" enhance "$1" -o "$2" --enhancer facet --dpi 500
END
export RIDGEBENCH
mine module.db 'sh outer.sh {in} {out}' --enhancer facet
contains err 'has changed, so every image is done again'
answers module.db "SELECT count(*) FROM scores a JOIN scores b USING (probe, gallery, score)
                   WHERE a.enhancer = 'mine' AND b.enhancer = 'facet'" 15

# A crash, no output, a wrong size and a hang are counted failures, with their messages.
cat >moody.sh <<'END'
echo >>calls
[ ! -e mended ] || exec cp "$1" "$2"
case $(wc -l <calls) in
2) echo 'bad luck' >&2; kill -ABRT $$ ;;
3) ;;
4) printf 'P5 2 2 255\nabcd' >"$2" ;;
5) sleep 60 ;;
*) cp "$1" "$2" ;;
esac
END
mine moody.db 'sh moody.sh {in} {out}' --threads 1 --timeout 1
sqlite3 moody.db "SELECT failure FROM images WHERE enhancer = 'mine'" >failures
for message in 'bad luck' 'wrote nothing' 'it is 2 x 2' 'time limit of 1 s'; do
    contains failures "$message"
done
answers moody.db "SELECT count(*), sum(score = -1) FROM scores WHERE enhancer = 'mine'" '15|14'
mine moody.db 'sh moody.sh {in} {out}' --timeout 1 --trust
calls 0
mine moody.db 'sh moody.sh {in} {out}' --timeout 30 --trust
calls 1

# Crashes are tried again once one of them is gone: two checks, and then the three images.
mine moody.db 'sh moody.sh {in} {out}' --threads 1
calls 2
answers moody.db "SELECT count(failure) FROM images WHERE enhancer = 'mine'" 3
touch mended
mine moody.db 'sh moody.sh {in} {out}' --threads 1
calls 5
answers moody.db "SELECT count(failure) FROM images WHERE enhancer = 'mine'" 0

want=1 mine bad.db 'no-such-program {in} {out}'
contains err 'there is no program no-such-program'
want=2 mine bad.db 'cp {in} out.png'
want=2 mine bad.db 'cat {in} > {out}'
contains err 'not run by a shell'
want=2 mine bad.db "$copy" --command 'facet=cp {in} {out}'
want=2 mine bad.db "$copy" --command 'mine=cp {in} {out}'
