#!/usr/bin/env bash
# Grades a class as a Slurm job array, and merges the shards in a job that waits for them all.
#
#   slurm.sh SHARDS FOLDER GAME [OPTION...] SUBMISSION...
#   game-grade --merge FOLDER/grades.json -f csv --html pages
#
# Run it in a folder that all nodes share. Slurm reads a partition, an account or a time limit from
# SBATCH_PARTITION, SBATCH_ACCOUNT and SBATCH_TIMELIMIT; with SBATCH_WAIT=1 this waits for the end.
# If a job is killed, run the same command again: FOLDER caches the finished results.
set -euo pipefail
usage='usage: slurm.sh SHARDS FOLDER GAME [OPTION...] SUBMISSION...'
shards=${1:?$usage} folder=${2:?$usage}
shift 2
mkdir -p "$folder"
rm -f "$folder"/shard-*.json "$folder/grades.json"

array=$(sbatch --parsable --job-name grade --array "1-$shards" --output "$folder/shard-%a.log" \
    /dev/stdin "$shards" "$folder" "$@" <<'JOB'
#!/bin/sh
shards=$1 folder=$2 shard=$SLURM_ARRAY_TASK_ID
shift 2
exec game-grade --jobs "${SLURM_CPUS_PER_TASK:-1}" --shard "$shard/$shards" \
    --resume "$folder/kept" -o "$folder/shard-$shard.json" "$@"
JOB
) || [ -n "$array" ] # with SBATCH_WAIT, sbatch returns a shard's exit status

# The merge runs even if shards fail, so that merge.log names any missing shard.
sbatch --job-name merge --dependency "afterany:${array%%;*}" --output "$folder/merge.log" \
    /dev/stdin "$folder" <<'JOB'
#!/bin/sh
exec game-grade --merge -o "$1/grades.json" "$1"/shard-*.json
JOB
