#!/usr/bin/env bash
# Runs `snaky prove` with the given flags in rounds of jobs, in the current folder. See docs/cluster.md.
shopt -s extglob nullglob
job=$(dirname "$0")/job.sh
read -ra cutting <<<"${CUT_FLAGS:---time 600}"
array_size=${ARRAY_SIZE:-1000}
array_name=snaky-$$-$RANDOM

# The signal that has come, the program that is running, and its processes.
signal='' program='' children=()

# Asks the running program to save and end, in the way that it understands.
pass_on() {
  # A command in the background ignores SIGINT.
  local name=${signal/INT/TERM}
  case $program in
    snaky)
      kill -s "$name" "${children[@]}" 2>/dev/null
      ;;
    parallel)
      # It has other uses for SIGHUP, SIGUSR1 and SIGUSR2. The file stops any job that is just starting.
      touch round/stop
      kill -s TERM "${children[@]}" 2>/dev/null
      ;;
    sbatch)
      # A signal to sbatch itself leaves the jobs running, with nobody waiting for them.
      touch round/stop
      scancel --name="$array_name" --state=PENDING
      scancel --name="$array_name" --state=RUNNING --batch --signal="$name" ||
        kill -s TERM "${children[@]}" 2>/dev/null
      ;;
  esac
}
for name in TERM HUP USR1 USR2 XCPU INT; do
  # shellcheck disable=SC2064 # Each trap is to have its own signal's name.
  trap "signal=$name woken=yes; pass_on" "$name"
done

# Waits for the children, which run the given program, and returns the highest of their exit codes.
wait_for() {
  local child code highest=0
  program=$1
  [[ -z $signal ]] || pass_on
  for child in "${children[@]}"; do
    # A signal ends `wait`, while the child has still to save.
    woken=yes
    while [[ $woken ]]; do
      woken=''
      wait "$child"
      code=$?
    done
    ((code < highest)) || highest=$code
  done
  program='' children=()
  return "$highest"
}

stop_if_signalled() {
  [[ $signal ]] || return 0
  rm -f round/stop
  echo "Stopped by SIG$signal. To go on, run this script again." >&2
  if [[ $signal == INT ]]; then
    # Only this stops a shell loop around the script.
    trap - INT
    kill -s INT $$
  fi
  exit 3
}

fail() {
  echo "error: $1. Every checkpoint is kept: mend the cause, and run this script again." >&2
  exit 2
}

# Slurm puts a job's messages in its log. This shows the end of one in which a job failed.
fail_round() {
  local log
  for log in round/*.log; do
    if ((${#results[@]} == 0)) || grep -q -e '^error: in job' -e '^slurmstepd' "$log"; then
      tail -v "$log" >&2
      break
    fi
  done
  fail "$1"
}

# Only the checkpoints themselves: snaky finds the files that belong to one, whose names start with its own.
list_results() {
  results=(round/+([0-9]).txt)
}

# Merges the last round, searches, and cuts new jobs. It ends the script if there are none.
search() {
  list_results
  touch .search-began || fail "cannot write in this folder"
  snaky prove "$@" "${cutting[@]}" "${results[@]/#/--from=}" --checkpoint all.txt --jobs jobs.txt -o proof.txt &
  children=($!)
  wait_for snaky
  local status=$?
  ((status != 0)) || [[ $signal == INT ]] || exit 0
  stop_if_signalled
  ((status == 3)) || exit "$status"
  # Exit code 3 may also mean that the last round did not fit in memory, or that the disk is full.
  if [[ all.txt -ot .search-began || jobs.txt -ot .search-began ]]; then
    fail "the search did not save all.txt and jobs.txt"
  fi
  [[ -s jobs.txt ]] || exit 3
}

clear_round() {
  local merged
  if [[ -d round ]]; then
    merged=$(mktemp -d merged-XXXXXX) && mv round "$merged" || return
  fi
  mkdir round
}

# Slurm limits the indices of an array, so each array counts from 1 and is told where its jobs start.
run_with_slurm() {
  local count=$1 offset size
  # In process groups of their own, they go on waiting when a signal comes to the whole of ours.
  set -m
  for ((offset = 0; offset < count; offset += array_size)); do
    size=$((count - offset < array_size ? count - offset : array_size))
    JOB_OFFSET=$offset sbatch --wait --job-name="$array_name" --array="1-$size" "$job" </dev/null &
    children+=($!)
  done
  set +m
  wait_for sbatch
}

# Without --termseq, parallel would give a job only a third of a second to save.
run_with_parallel() {
  parallel --workdir . --env JOB_FLAGS --retries 3 --termseq TERM,600000,KILL,25 --quote "$job" < <(seq "$1") &
  children=($!)
  wait_for parallel
}

run_round() {
  local count=$(($(wc -l <jobs.txt))) runner
  if [[ ${RUN:-} == slurm ]]; then
    runner=sbatch
    run_with_slurm "$count"
  else
    runner=parallel
    run_with_parallel "$count"
  fi
  local status=$?
  stop_if_signalled
  list_results
  ((status == 0)) || fail_round "$runner exited with $status, and ${#results[@]} of $count jobs left a checkpoint"
  ((${#results[@]} > 0)) || fail_round "$runner ended, but no job left a checkpoint in round/"
}

[[ $array_size =~ ^[1-9][0-9]*$ ]] || fail "ARRAY_SIZE must be a positive number, and is $array_size"
while true; do
  search "$@"
  clear_round || fail "cannot make an empty round/"
  stop_if_signalled
  run_round
done
