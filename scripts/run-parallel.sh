#!/bin/bash
# Runs `ridgebench run` as shards under GNU parallel, and merges them.
#   scripts/run-parallel.sh SHARDS RESULT.db RUN-ARGUMENT...
# The shards are kept in RESULT.db.shards/, so the same command continues after a failure.
# RIDGEBENCH names the program, and THREADS the threads of each shard (1). parallel takes its own
# options from PARALLEL, such as '--sshlogin a,b --workdir .' for machines that share these folders.
set -euo pipefail
if (($# < 3)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 SHARDS RESULT.db RUN-ARGUMENT..." >&2
    exit 2
fi
ridgebench=${RIDGEBENCH:-$(command -v ridgebench || realpath "$(dirname "$0")/../build/ridgebench")}
count=$1 result=$2
shift 2
mkdir -p "$result.shards"

# Whole quoted lines, so that parallel expands nothing in them, such as a command's braces.
shards=()
for ((shard = 1; shard <= count; shard++)); do
    shards+=("$result.shards/$shard-of-$count.db")
done
for ((shard = 1; shard <= count; shard++)); do
    words=("$ridgebench" run --threads "${THREADS:-1}" --shard "$shard/$count"
        --db "${shards[shard - 1]}" "$@")
    printf '%s\0' "${words[*]@Q}"
done | parallel --null --halt soon,fail=1

"$ridgebench" merge --db "$result" -- "${shards[@]}"
