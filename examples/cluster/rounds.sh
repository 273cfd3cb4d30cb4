#!/usr/bin/env bash
# Runs `snaky prove` with the given flags in rounds of jobs, in the current folder. See docs/cluster.md.
shopt -s extglob nullglob
trap 'exit 3' INT TERM
job=$(dirname "$0")/job.sh
read -ra cutting <<<"${CUT_FLAGS:---time 600}"

while true; do
  # A large defence has parts beside it, which it cites itself.
  results=(round/+([0-9]).txt)
  snaky prove "$@" "${cutting[@]}" "${results[@]/#/--from=}" --checkpoint all.txt --jobs jobs.txt -o proof.txt
  status=$?
  [[ $status == 3 && -s jobs.txt ]] || exit "$status"

  [[ ! -d round ]] || mv round "$(mktemp -d merged-XXXXXX)"
  mkdir round
  count=$(($(wc -l <jobs.txt)))
  if [[ ${RUN:-} == slurm ]]; then
    sbatch --wait --array="1-$count" "$job"
  else
    seq "$count" | parallel --retries 3 --quote "$job"
  fi
done
