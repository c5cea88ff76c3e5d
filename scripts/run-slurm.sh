#!/bin/bash
# Submits `ridgebench run` as a Slurm job array, and a merge that waits for all of it.
#   scripts/run-slurm.sh SHARDS RESULT.db RUN-ARGUMENT...
# It prints the merge's job id. The shards and logs are kept in RESULT.db.shards/, where merge.log
# ends with the table; the same command continues after a failure or a time limit.
# RIDGEBENCH names the program, and THREADS the CPUs of each job (1). sbatch takes its own options
# from SBATCH_PARTITION, SBATCH_TIMELIMIT, SBATCH_MEM_PER_NODE and so on.
set -euo pipefail
if (($# < 3)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 SHARDS RESULT.db RUN-ARGUMENT..." >&2
    exit 2
fi
ridgebench=${RIDGEBENCH:-$(command -v ridgebench || realpath "$(dirname "$0")/../build/ridgebench")}
count=$1 result=$2 threads=${THREADS:-1}
shift 2
folder=$result.shards
logs=${folder//%/%%}
mkdir -p "$folder"

array=$(
    sbatch --parsable --job-name ridgebench --array "1-$count" --cpus-per-task "$threads" \
        --output "$logs/%a-of-$count.log" <<END
#!/bin/bash
exec ${ridgebench@Q} run --threads ${threads@Q} --shard "\$SLURM_ARRAY_TASK_ID/$count" \\
    --db ${folder@Q}/"\$SLURM_ARRAY_TASK_ID-of-$count.db" ${*@Q}
END
)

sbatch --parsable --job-name ridgebench-merge --dependency "afterok:${array%;*}" \
    --kill-on-invalid-dep yes --cpus-per-task "$threads" --output "$logs/merge.log" <<END
#!/bin/bash
exec ${ridgebench@Q} merge --threads ${threads@Q} --db ${result@Q} -- ${folder@Q}/*-of-$count.db
END
