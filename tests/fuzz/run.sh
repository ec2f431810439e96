#!/bin/sh
# Usage: tests/fuzz/run.sh SECONDS TARGET. For scripts/fuzz, which builds the target and its seeds.
set -eu
program=build-fuzz/tests/fuzz/fuzz_$2
seeds=build-fuzz/seeds/$2
log=build-fuzz/logs/$2.log
# libFuzzer adds what it learns to the first folder. The seeds are written afresh for each run.
corpus=build-fuzz/corpus/$2
[ -z "${FUZZ_SEED:-}" ] || corpus=$seeds
mkdir -p "$corpus"

if "$program" -max_total_time="$1" -seed="${FUZZ_SEED:-0}" -max_len=4096 -timeout=60 \
    -dict="$seeds.dict" -artifact_prefix="build-fuzz/found/$2-" "$corpus" "$seeds" >"$log" 2>&1; then
    echo "$2: $(grep '^Done' "$log")"
else
    grep -v '^#[0-9]' "$log" | tail -n 80
    echo "$2 failed. To see it again, give the file named above to $program."
    exit 1
fi
