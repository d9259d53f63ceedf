# shellcheck shell=bash
# What tests/c-interface and tests/csharp share. Both source it from the project's root.
# To test what is already built, set VASTMAP to the program, or VASTMAP_LIBRARY to the library's folder.

target=${CARGO_TARGET_DIR:-target}
scratch=$target/interface
library=${VASTMAP_LIBRARY:-$target/game/release}
mkdir -p "$scratch"

# Takes pairs of a command and the Debian package that has it.
install_missing() {
    local missing=() sudo=()
    while (($#)); do
        command -v "$1" >/dev/null || missing+=("$2")
        shift 2
    done
    ((${#missing[@]})) || return 0
    echo "Installing with apt-get: ${missing[*]}" >&2
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" apt-get install -y -qq "${missing[@]}"
}

# The documented command, in a folder of its own so that it leaves the program's build alone.
build_library() {
    [[ -z ${VASTMAP_LIBRARY:-} ]] || return 0
    cargo rustc --release --lib --no-default-features --crate-type cdylib --target-dir "$target/game" \
        --config profile.release.lto=true -- -C codegen-units=1 -C strip=symbols
}

build_c() {
    cc -std=c99 -Wall -Wextra -Wpedantic -Werror -O1 -g -pthread "examples/c/$1.c" -o "$scratch/$1" \
        -L"$library" -lvastmap -Wl,-rpath,"$(realpath "$library")"
}

find_command_line() {
    if [[ -z ${VASTMAP:-} ]]; then
        cargo build --bin vastmap
        VASTMAP=$target/debug/vastmap
    fi
}

# One JSON value per line. Decimals get one spelling for each double, and whole numbers stay as
# they are, since a double would round far coordinates.
normalise() {
    sed 's/[][{}:,]/\n&\n/g' | LC_ALL=C awk '
        { gsub(/^ +| +$/, "") }
        /^-?[0-9]+[.eE][0-9eE+-]*$/ { printf "%.17g\n", $0; next }
        /./'
}

# Where 32-bit integers and doubles give out, and the edge. The last chunk is a corner of isles.toml.
questions=(
    sample "0,0" sample "-1,-1" sample "2147483648,-4294967297"
    sample "9007199254740993,-9007199254740993" sample "-1234567890123456789,987654321987654321"
    sample "4611686018427387904,-4611686018427387904"
    chunk "0,0" chunk "-1,-1" chunk "67108864,-134217729"
    chunk "9007199254740993,-9007199254740995" chunk "-96076792050570582,96076792050570581"
)

ask_command_line() {
    local world=$1 seed=$2
    shift 2
    while (($#)); do
        case $1 in
        sample) "$VASTMAP" sample "$world" --seed="$seed" --at="$2" ;;
        chunk) "$VASTMAP" chunk "$world" --seed="$seed" --chunk="$2" ;;
        esac
        shift 2
    done
}

# Packs isles.toml with an image and edits at the origin, and removes their own files.
pack_isles() {
    local folder=$scratch/isles seed=18446744073709551615
    mkdir -p "$folder"
    printf '\0\100\200\377' >"$folder/heat.raw"
    printf '{"format": 1, "kind": "flat", "seed": "%s", "cleared": [[0, 0, 9]],
        "plants": [{"name": "%s", "places": [[3, 4, 125, 500]]}]}' $seed cactus >"$folder/e.json"
    printf '\n[images.heat]\nfile = "heat.raw"\npixels = [2, 2]\nsize = [99, 99]\nreplaces = "temperature"\n' |
        cat tests/suite/interface/isles.toml - >"$folder/w.toml"
    "$VASTMAP" pack "$folder/w.toml" --seed=$seed --edits "$folder/e.json" -o "$scratch/isles.vastmap"
    rm -r "$folder"
    "$VASTMAP" chunk "$scratch/isles.vastmap" --chunk 0,0 | grep -c '"x":3.125' >/dev/null
}

# Takes a name, and a command that answers `WORLD SEED QUESTION...` as examples/c/query.c does.
compare_with_command_line() {
    local name=$1 world seed
    shift
    pack_isles
    for world in flat tests/suite/interface/isles.toml "$scratch/isles.vastmap"; do
        for seed in 18446744073709551615 "île 7"; do
            ask_command_line "$world" "$seed" "${questions[@]}" 2> >(grep -v '^note:' >&2) | normalise >"$scratch/expected"
            "$@" "$world" "$seed" "${questions[@]}" | normalise >"$scratch/got"
            grep -q '"yaw"' "$scratch/expected"
            if ! diff -U12 "$scratch/expected" "$scratch/got" >"$scratch/difference"; then
                echo "$name differs from the command line in $world with seed $seed:" >&2
                head -40 "$scratch/difference" >&2
                return 1
            fi
        done
    done
    echo "$name and the command line agree on $((3 * ${#questions[@]})) samples and chunks"
}
