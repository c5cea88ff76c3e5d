#!/bin/bash
# Tries scripts/run-slurm.sh on a real one-node Slurm, which it starts on loopback from a temporary
# folder and stops afterwards. Run it from the top of the project, as root, with Debian's slurm-wlm
# and munge installed.
# shellcheck disable=SC2086 # $quick is several words
. tests/support/runs.sh
for program in slurmctld slurmd sbatch munged mungekey; do need $program; done
[[ $(id -u) == 0 ]] || skip_for_lack_of root

# With NoInAddrAny, the daemons listen only on the address of the host's name.
host=$(hostname -s)
[[ $(getent ahostsv4 "$(hostname)") == 127.* ]] || skip_for_lack_of "a host name on loopback"
port=${SLURM_TEST_PORT:-26817}

daemons=()
stop() {
    kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$scratch"
}
trap stop EXIT

# within SECONDS COMMAND...
within() {
    local end=$((SECONDS + $1))
    shift
    until "$@"; do
        ((SECONDS < end)) || fail "gave up on \"$*\": $(tail -n 20 ./*.log ./*.shards/*.log)"
        sleep 1
    done
}

node_is_idle() { [[ $(sinfo --noheader --format %T 2>/dev/null) == idle ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

chmod 755 "$scratch"
mkdir state spool
export SLURM_CONF=$scratch/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=ridgebench
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$scratch/munge.socket
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=$host NodeAddr=127.0.0.1 CPUs=2
PartitionName=test Nodes=ALL Default=YES State=UP
END

mungekey --create --keyfile munge.key
munged --foreground --socket "$scratch/munge.socket" --key-file "$scratch/munge.key" \
    --pid-file "$scratch/munged.pid" --seed-file "$scratch/munged.seed" &>munged.log &
daemons+=($!)
within 20 test -S munge.socket
slurmctld -D &>slurmctld.log &
daemons+=($!)
slurmd -D &>slurmd.log &
daemons+=($!)
within 60 node_is_idle

prints "it's a set" 4 3
set -- "it's a set" $quick --enhancer facet:L=3..4 --command 'a "b"=cp {in} {out}'
succeeds run "$@" --db single.db
export RIDGEBENCH
"$project/scripts/run-slurm.sh" 3 'my 100%a.db' "$@"
within 180 queue_is_empty
contains 'my 100%a.db.shards/merge.log' EER
same_scores single.db 'my 100%a.db'

# When a shard fails, the merge is dropped.
: >"it's a set/1_4.png"
"$project/scripts/run-slurm.sh" 2 failed.db "$@"
within 180 queue_is_empty
contains failed.db.shards/1-of-2.log unreadable
[[ ! -e failed.db ]] || fail "failed shards were merged"
echo "A Slurm array of 3 shards merged to the scores of a single run."
