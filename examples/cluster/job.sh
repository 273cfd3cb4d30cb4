#!/usr/bin/env bash
#SBATCH --cpus-per-task=1 --mem=2500M --time=70 --requeue --output=round/%a.log
# Runs one line of jobs.txt. If it is killed and run again, it goes on from its checkpoint.
number=${1:-$SLURM_ARRAY_TASK_ID}
read -ra flags <<<"$(sed -n "${number}p" jobs.txt) ${JOB_FLAGS:---time 3600}"
snaky prove "${flags[@]}" --threads 1 --from all.txt --checkpoint "round/$number.txt" -o /dev/null
# A job that ends without a proof has done its work too.
status=$?
exit $((status == 3 ? 0 : status))
