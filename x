#!/usr/bin/env bash
# Builds, serves and tests Lanescope. It needs Rust and Node, and installs the rest.
set -euo pipefail
cd "$(dirname "$0")"

usage() {
    cat <<'END'
./x serve [--port N]   build the app and serve it on http://127.0.0.1:8080/
./x build              write the static site to dist/
./x test               format, lints, native tests, execution tests and browser tests
./x browser [ARGS]     only the browser tests; ARGS go to Playwright
./x fuzz ARGS          compare compiled with interpreted results on random functions
./x bench ARGS         measure against LLVM

Tools go into .tools. LANESCOPE_RELEASES names a mirror of GitHub's release archives.
END
}

TRUNK_VERSION=0.21.14
BINARYEN_VERSION=132
releases=${LANESCOPE_RELEASES:-https://github.com}
tools=$PWD/.tools
export PATH="$tools/bin:$tools/conda/bin:$PATH:$PWD/app/node_modules/.bin"

say() { printf '\033[1m==> %s\033[0m\n' "$*" >&2; }
has() { command -v "$1" >/dev/null; }

# Ends with the command that the user has to run.
give_up() {
    printf 'x: %s\nRun this, then try again:\n\n    %s\n' "$1" "$2" >&2
    exit 1
}

need_rust() {
    has cargo || give_up "Rust is missing." "curl https://sh.rustup.rs -sSf | sh"
}

need_wasm_target() {
    [[ -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]] && return
    say "Installing Rust's wasm target (under a minute)"
    rustup target add wasm32-unknown-unknown ||
        give_up "Rust's wasm target could not be installed." "rustup target add wasm32-unknown-unknown"
}

need_rust_linters() {
    cargo fmt --version &>/dev/null && cargo clippy --version &>/dev/null && return
    say "Installing rustfmt and Clippy (under a minute)"
    rustup component add rustfmt clippy || give_up "They could not be installed." "rustup component add rustfmt clippy"
}

need_npm_packages() {
    has npm || give_up "Node 20 or later is missing." "apt-get install nodejs npm    # or see https://nodejs.org/"
    cmp -s app/package-lock.json app/node_modules/.installed && return
    say "Installing npm packages: CodeMirror, wasm-opt, linters and Playwright (under a minute)"
    npm --prefix app ci || give_up "They could not be installed." "npm --prefix app ci"
    cp app/package-lock.json app/node_modules/.installed
}

# The names that release archives may have for this machine. A static build runs on any Linux, so it comes first.
case $(uname -sm) in
"Linux x86_64") triples=(x86_64-unknown-linux-{musl,gnu}) binaryen_platform=x86_64-linux ;;
"Linux aarch64") triples=(aarch64-unknown-linux-{musl,gnu}) binaryen_platform=aarch64-linux ;;
"Darwin x86_64") triples=(x86_64-apple-darwin) binaryen_platform=x86_64-macos ;;
"Darwin arm64") triples=(aarch64-apple-darwin) binaryen_platform=arm64-macos ;;
*) releases= ;;
esac

# Fetches a release archive. If the server does not answer, no other is tried, so that the wait comes only once.
fetch_release() {
    local status=0
    curl --fail --silent --location --connect-timeout 4 --speed-limit 1000 --speed-time 10 \
        --output "$2" "$releases/$1" || status=$?
    # 22 is an answer: this archive is not there.
    if ((status != 0 && status != 22)); then
        say "$releases does not answer, so the tools come another way"
        releases=
    fi
    return "$status"
}

# Takes a program's name and the path of an archive. It installs the program only if it runs on this machine.
ready_built() {
    [[ -n $releases ]] && has curl || return 1
    local folder=$tools/$1 program
    rm -rf "$folder"
    mkdir -p "$folder" "$tools/bin"
    if fetch_release "$2" "$folder/archive" && tar -xzf "$folder/archive" -C "$folder" 2>/dev/null; then
        rm "$folder/archive"
        program=$(cd "$tools" && find "$1" -type f -name "$1" | head -n 1)
        if [[ -n $program ]] && "$tools/$program" --version &>/dev/null; then
            ln -sf "../$program" "$tools/bin/$1"
            # The shell may remember an older one elsewhere on the path.
            hash -r
            return 0
        fi
    fi
    rm -rf "$folder"
    return 1
}

# The same for archives whose paths end in one of Rust's target triples.
ready_built_for_triple() {
    [[ -n $releases ]] || return 1
    local triple
    for triple in "${triples[@]}"; do
        ready_built "$1" "$2-$triple.tar.gz" && return
    done
    return 1
}

# Builds a crate's programs into .tools. Its own lock file is preferred, but registries drop versions.
cargo_tool() {
    local install=(cargo install --root "$tools" --debug --config profile.dev.opt-level=1 --config profile.dev.debug=false "$@")
    "${install[@]}" --locked || "${install[@]}" || give_up "$1 could not be built." "cargo install $*"
}

need_trunk() {
    has trunk && return
    say "Installing Trunk (seconds, if it can be had ready built)"
    ready_built_for_triple trunk "trunk-rs/trunk/releases/download/v$TRUNK_VERSION/trunk" && return
    # conda-forge has it ready built, with a native wasm-opt that is faster than npm's.
    has micromamba && micromamba create --yes --quiet --prefix "$tools/conda" --channel conda-forge trunk binaryen && return
    say "Building Trunk from source (5 to 10 minutes on two cores)"
    cargo_tool trunk --version "$TRUNK_VERSION" --force
}

need_wasm_bindgen() {
    local version
    version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
    [[ $(wasm-bindgen --version 2>/dev/null) == "wasm-bindgen $version" ]] && return
    say "Installing wasm-bindgen $version (seconds, if it can be had ready built)"
    ready_built_for_triple wasm-bindgen "wasm-bindgen/wasm-bindgen/releases/download/$version/wasm-bindgen-$version" && return
    say "Building wasm-bindgen from source (about 4 minutes on two cores)"
    cargo_tool wasm-bindgen-cli --version "$version" --bin wasm-bindgen --force
}

# A system's wasm-opt may be years older than Rust's output, so it is always one of ours.
need_wasm_opt() {
    [[ -x $tools/conda/bin/wasm-opt || -x $tools/bin/wasm-opt ]] && return
    local release=version_$BINARYEN_VERSION
    if [[ -n $releases ]]; then
        say "Installing wasm-opt (under a minute)"
        ready_built wasm-opt "WebAssembly/binaryen/releases/download/$release/binaryen-$release-$binaryen_platform.tar.gz" && return
    fi
    say "Taking npm's wasm-opt, which is slower than a native one"
    mkdir -p "$tools/bin"
    ln -sf ../../app/node_modules/.bin/wasm-opt "$tools/bin/wasm-opt"
}

need_build_tools() {
    need_rust
    need_wasm_target
    need_npm_packages
    need_trunk
    need_wasm_bindgen
    need_wasm_opt
}

# Takes pairs of a program and the Debian package that has it.
need_system_packages() {
    local missing=() sudo=()
    while (($#)); do
        has "$1" || missing+=("$2")
        shift 2
    done
    ((${#missing[@]})) || return 0
    say "Installing ${missing[*]}"
    ((EUID == 0)) || sudo=(sudo)
    has apt-get && ${sudo[@]+"${sudo[@]}"} sh -c "apt-get update -qq; DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends ${missing[*]}" ||
        give_up "They could not be installed." "sudo apt-get install ${missing[*]}    # or your system's equivalents"
}

need_reference_tools() {
    need_system_packages llc-22 llvm-22 qemu-aarch64 qemu-user gcc gcc z3 z3 \
        aarch64-linux-gnu-gcc "gcc-aarch64-linux-gnu libc6-dev-arm64-cross" \
        riscv64-linux-gnu-gcc "gcc-riscv64-linux-gnu libc6-dev-riscv64-cross"
}

need_browser() {
    [[ -n ${CHROMIUM:-} ]] || has chromium-browser || has google-chrome || need_system_packages chromium chromium
}

# Offline, Trunk takes the tools on the path and downloads none. It passes that on to Cargo, hence the fetch.
run_trunk() {
    need_build_tools
    [[ -d ${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown ]] ||
        say "Building the site for the first time (5 to 10 minutes on two cores)"
    cargo fetch --quiet
    trunk "$@" --release --offline
}

browser_tests() {
    need_browser
    [[ -n ${FIREFOX:-} ]] || has firefox || need_system_packages firefox-esr firefox-esr
    need_system_packages rsvg-convert librsvg2-bin opt-22 llvm-22 clang-22 clang-22
    run_trunk build
    cargo build --quiet -p lanescope
    npm --prefix app test -- "$@"
}

command=${1:-help}
shift || true
case $command in
serve) run_trunk serve "$@" ;;
build) run_trunk build "$@" ;;
browser) browser_tests "$@" ;;
test)
    need_build_tools
    need_rust_linters
    need_reference_tools
    need_browser
    say "Format and lints"
    cargo fmt --all --check
    cargo clippy --workspace --all-targets -- -D warnings
    npm --prefix app run --silent lint
    say "Native and execution tests"
    cargo test --workspace
    say "Browser tests"
    browser_tests
    ;;
fuzz | bench)
    need_rust
    need_reference_tools
    # The parts `wasm` and `page` need the site, and without --only all parts run.
    if [[ $command == bench && ($* != *--only* || $* =~ --only[=\ ][a-z,]*(wasm|page)) ]]; then
        need_browser
        run_trunk build
    fi
    [[ $command == fuzz ]] || cargo build --release -p lanescope
    cargo run --profile lab -p lanescope-lab -- "$command" "$@"
    ;;
help | -h | --help) usage ;;
*)
    usage >&2
    exit 2
    ;;
esac
