#!/bin/bash
# Peak memory of `iriseval scores`, with 100,000 genuine scores and from 10 million to 1 billion impostor scores.
# It needs 20 GB in $TMPDIR.
# Usage: bench/scores/memory.sh [BUILD_FOLDER]
set -euo pipefail
bin=${1:-build}/bin
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

measure() { # LABEL IMPOSTOR_FILE
  rm -rf "$work/out"
  /usr/bin/time -f "$(printf '%-28s' "$1") %e s  %M KiB" \
    "$bin/iriseval" scores --genuine "$work/genuine" --impostor "$2" --out "$work/out" >/dev/null
}

generate() { # COUNT FORM
  case $2 in ascending | descending) genuine=text ;; *) genuine=$2 ;; esac
  "$bin/bench_scores_generate" 1e5 4 "$genuine" >"$work/genuine"
  "$bin/bench_scores_generate" "$1" 0 "$2" >"$work/impostor"
}

for count in 1e7 1e8 1e9; do
  for form in ascending descending tied text; do
    generate $count $form
    measure "$count $form" "$work/impostor"
  done
  measure "$count standard input" - < <(cat "$work/impostor")
done
