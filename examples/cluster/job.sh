#!/usr/bin/env bash
#SBATCH --cpus-per-task=1 --mem=2500M --time=70 --requeue --output=round/%A_%a.log
# Runs one line of jobs.txt. If it is killed and run again, it goes on from its checkpoint.
# Slurm runs a copy of this file, so it can share no code with rounds.sh.
number=${1:-$((${JOB_OFFSET:-0} + ${SLURM_ARRAY_TASK_ID:?give the number of a job}))}
line=$(sed -n "${number}p" jobs.txt)
if [[ -z $line ]]; then
  echo "error: in job $number, jobs.txt has no such line" >&2
  exit 2
fi
read -ra flags <<<"$line ${JOB_FLAGS:---time 3600}"

# A command in the background ignores SIGINT, so that one is passed on as SIGTERM.
pass_on() {
  [[ -z $search ]] || kill -s "${signal/INT/TERM}" "$search" 2>/dev/null
}
search='' signal=''
for name in TERM HUP USR1 USR2 XCPU INT; do
  # shellcheck disable=SC2064 # Each trap is to have its own signal's name.
  trap "signal=$name woken=yes; pass_on" "$name"
done

# rounds.sh was told to stop before this job could be.
[[ ! -e round/stop ]] || exit 0

snaky prove "${flags[@]}" --threads 1 --from all.txt --checkpoint "round/$number.txt" -o /dev/null &
search=$!
[[ -z $signal ]] || pass_on
# A signal ends `wait`, while the search has still to save.
woken=yes
while [[ $woken ]]; do
  woken=''
  wait "$search"
  status=$?
done

if [[ $signal == INT ]]; then
  trap - INT
  kill -s INT $$
fi
# A job that ends without a proof has done its work too.
if ((status != 0 && status != 3)); then
  echo "error: in job $number, snaky exited with $status" >&2
  exit "$status"
fi
