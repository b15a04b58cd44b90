#!/bin/sh
# Runs `baem grade` or `baem stress` as a Slurm job array, and merges the shards when all have ended.
#
#     slurm.sh SHARDS FOLDER grade class-3 --cases data
#
# The shards go to FOLDER/1 and so on, the whole report to FOLDER/merged, and the logs beside them.
# Every node needs baem on its path, and this working folder. Variables such as SBATCH_PARTITION
# and SBATCH_TIMELIMIT set the rest.
#
#SBATCH --job-name=baem
#SBATCH --cpus-per-task=2
set -eu

if [ $# -lt 3 ]; then
    echo "usage: $0 SHARDS FOLDER grade|stress ARGUMENT..." >&2
    exit 2
fi
shards=$1
folder=$2
shift 2

# To Slurm, a solver that fails is no failure of the job.
run() {
    baem "$@" --jobs "$SLURM_CPUS_PER_TASK" || [ $? -eq 1 ]
}

case ${BAEM_SLURM_STEP:-submit} in
submit)
    mkdir -p "$folder"
    array=$(BAEM_SLURM_STEP=shard sbatch --parsable --array="1-$shards" \
        --output="$folder/%a.log" "$0" "$shards" "$folder" "$@")
    BAEM_SLURM_STEP=merge sbatch --dependency="afterany:${array%%;*}" \
        --output="$folder/merged.log" "$0" "$shards" "$folder" "$@"
    ;;
shard)
    run "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --report "$folder/$SLURM_ARRAY_TASK_ID"
    ;;
merge)
    set --
    for number in $(seq "$shards"); do
        set -- "$@" "$folder/$number"
    done
    run merge "$@" --report "$folder/merged"
    ;;
esac
