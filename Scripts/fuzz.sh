#!/usr/bin/env bash
# Fuzzes each reader in turn: reading, validating, drawing and writing. Findings land in .build/fuzz/findings.
# Usage: Scripts/fuzz.sh [SECONDS-EACH] [FOLDER-OF-MORE-SEEDS]
set -euo pipefail
seconds=${1:-300}
seeds=${2:+$(realpath "$2")}
cd "$(dirname "$0")/.."
work=.build/fuzz

swift build --product stroke
stroke=$(swift build --show-bin-path)/stroke
# Given as two flags, the address sanitizer can displace the fuzzer's coverage.
STROKEKIT_FUZZER=1 swift build -c release --scratch-path "$work/build" --product Fuzzer \
  --sanitize=fuzzer -Xswiftc -sanitize=fuzzer,address -Xswiftc -parse-as-library

status=0
for format in $("$stroke" formats --json | sed -n 's/^{"name":"\([^"]*\)".*"read":true.*/\1/p'); do
  corpus=$work/corpus/$format
  mkdir -p "$corpus" "$work/findings/$format"
  # A format that cannot be written starts from the given seeds alone.
  "$stroke" convert Spec/vectors/valid/{line,every-field,grid,palette}.stroke --to "$format" -o "$corpus/" 2>/dev/null || true
  if [[ -n $seeds ]]; then
    { "$stroke" validate --json "$seeds" || true; } |
      sed -n "s/^{\"file\":\"\([^\"]*\)\",\"status\":\"ok\",\"format\":\"$format\".*/\1/p" |
      while IFS= read -r file; do cp "$file" "$corpus/"; done
  fi
  echo "Fuzzing $format for $seconds s"
  # With Swift's own backtraces on, a trap is misreported and the run hangs.
  FUZZ_FORMAT=$format SWIFT_BACKTRACE=enable=no ASAN_OPTIONS=detect_leaks=0 "$work/build/release/Fuzzer" "$corpus" \
    -max_total_time="$seconds" -max_len=16384 -timeout=60 -rss_limit_mb=3000 \
    -artifact_prefix="$work/findings/$format/" >"$work/$format.log" 2>&1 || status=1
  tail -n 1 "$work/$format.log"
done
exit "$status"
