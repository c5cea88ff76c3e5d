#!/bin/bash
# Measures a run on 8,000 synthetic images with ten million comparisons, beside one on a tenth of the
# images. Takes about 1 GB of disk and some minutes; needs GNU time and sqlite3.
#   scripts/measure-large.sh FOLDER [RUN-ARGUMENT...]     the images in FOLDER are reused
set -euo pipefail
ridgebench=${RIDGEBENCH:-$(dirname "$0")/../build/ridgebench}
folder=${1:?usage: $0 FOLDER [RUN-ARGUMENT...]}
shift
(($# > 0)) || set -- --enhancer flow
mkdir -p "$folder"

# timed LABEL ARGUMENT...
timed() {
    command time -o "$folder/time" -f '%e %U %S %M' "$ridgebench" "${@:2}" &>"$folder/log" ||
        { cat "$folder/log" >&2; exit 1; }
    awk -v label="$1" '{ printf "  %-18s %7.2f s wall, %7.2f s CPU, %4.0f MB\n", label, $1, $2 + $3,
                         $4 / 1024 }' "$folder/time"
}

for fingers in 100 1000; do
    prints=$folder/prints-$fingers db=$folder/$fingers.db
    [[ -e $prints/synthetic-${fingers}_8.png ]] ||
        "$ridgebench" synth "$prints" --fingers $fingers --impressions 8 &>/dev/null
    rm -f "$db"
    echo "$((8 * fingers)) images"
    run=(run "$prints" --db "$db" --max-impostors $((10000000 - 28 * fingers)) "$@")
    timed "first run" "${run[@]}"
    timed "unchanged rerun" "${run[@]}"
    timed table table --db "$db"
    sqlite3 "$db" "
        SELECT printf('  %s, %s: %.2f ms an image, %.1f us a comparison', enhancer, matcher,
                      1e3 * (shared_seconds + enhance_seconds + extract_seconds),
                      1e6 * timed_seconds / timed_comparisons) FROM current_experiment;
        SELECT printf('  %d scores, %.1f bytes each without the templates; %d MB in all', n,
                      1.0 * sum(pgsize * (name != 'template')) / n, sum(pgsize) / 1000000)
        FROM dbstat, (SELECT count(*) AS n FROM score)"
done
