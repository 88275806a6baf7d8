# shellcheck shell=bash
# Shared by the benchmarks. Each runs in an empty folder, with the built tools on PATH.
set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD=${GAMEBOX_BUILD:-$ROOT/build}
DATA=${GAMEBOX_DATA:-$ROOT/../shared/data}
export ROOT BUILD DATA PATH="$BUILD/bin:$PATH" LC_ALL=C
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# seconds COMMAND...: the least time of RUNS runs of each shell command, whose output is thrown away.
# The commands take turns, so that a slow spell of the machine falls on them all.
# Wall time, or with CLOCK=cpu the processor time, which suffers less on a busy machine.
seconds() {
    local run timed TIMEFORMAT='%3R %3U %3S'
    for ((run = 0; run < ${RUNS:-5}; run++)); do
        for timed in "$@"; do
            { time eval "$timed" >/dev/null 2>&3 || echo "benchmark failed: $timed"; } 3>&2 2>&1
        done
    done | awk -v clock="${CLOCK:-wall}" -v count=$# '
        /failed/ { print > "/dev/stderr"; failed = 1; exit 1 }
        { time = clock == "cpu" ? $2 + $3 : $1; i = (NR - 1) % count + 1 }
        NR <= count || time < least[i] { least[i] = time }
        END { for (i = 1; i <= count && !failed; i++) printf "%s%s", least[i], i < count ? " " : "\n" }'
}

# megabytes COMMAND...: its peak memory.
megabytes() {
    command time -f %M -o peak "$@" >/dev/null
    awk '{ printf "%.1f\n", $1 / 1024 }' peak
}

ratio() {
    awk -v a="$1" -v b="$2" 'BEGIN { printf "%.2f\n", a / b }'
}

# peer VARIABLE PROGRAM: where the peer is, by the variable or else on PATH. Says so if it is absent.
peer() {
    command -v "${!1:-$2}" || {
        echo "no $2 to compare with: put it on PATH, or set $1" >&2
        return 1
    }
}

need_data() {
    [ -d "$DATA" ] || {
        echo "skipped: the public test data is absent; set GAMEBOX_DATA to its folder" >&2
        exit 0
    }
}

# run_parts 'FUNCTION...' [FUNCTION...]: runs those that the user named, or else all of them.
run_parts() {
    local all part
    read -ra all <<<"$1"
    shift
    [ $# -gt 0 ] || set -- "${all[@]}"
    for part; do
        if [[ " ${all[*]} " != *" $part "* ]]; then
            echo "no part named $part: the parts are ${all[*]}" >&2
            exit 2
        fi
        "$part"
        echo
    done
}
