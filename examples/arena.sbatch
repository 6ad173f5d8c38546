#!/usr/bin/env bash
# Plays an arena match as a Slurm job array, a shard to a task.
#
#   sbatch --array=1-32 arena.sbatch run simple greedy --games 400000
#   oshihiki arena merge run/*
#
# The first argument is a folder on a shared file system; the rest go to `oshihiki arena`.
# If tasks are cut short, submit the same array again and each shard carries on.
# Set OSHIHIKI to the binary's path if it is not on PATH.
#
#SBATCH --job-name=arena
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=1
#SBATCH --output=arena-%A_%a.out
#SBATCH --requeue
set -euo pipefail

shard=${SLURM_ARRAY_TASK_ID:-0}
shards=${SLURM_ARRAY_TASK_COUNT:-0}
if (($# < 3 || ${SLURM_ARRAY_TASK_MIN:-0} != 1 || ${SLURM_ARRAY_TASK_MAX:-0} != shards)); then
    echo "usage: sbatch --array=1-N arena.sbatch DIR CHALLENGER FIELD [OPTION]..." >&2
    exit 2
fi
folder=$1
shift

exec "${OSHIHIKI:-oshihiki}" arena "$@" --shard "$shard/$shards" --out "$folder/$shard" \
    --threads "${SLURM_CPUS_PER_TASK:-1}"
