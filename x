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
END
}

TRUNK_VERSION=0.21.14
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
    say "Installing Rust's wasm target"
    rustup target add wasm32-unknown-unknown ||
        give_up "Rust's wasm target could not be installed." "rustup target add wasm32-unknown-unknown"
}

need_rust_linters() {
    cargo fmt --version &>/dev/null && cargo clippy --version &>/dev/null && return
    say "Installing rustfmt and Clippy"
    rustup component add rustfmt clippy || give_up "They could not be installed." "rustup component add rustfmt clippy"
}

need_npm_packages() {
    has npm || give_up "Node 20 or later is missing." "apt-get install nodejs npm    # or see https://nodejs.org/"
    cmp -s app/package-lock.json app/node_modules/.installed && return
    say "Installing npm packages (CodeMirror, wasm-opt, linters, Playwright)"
    npm --prefix app ci || give_up "They could not be installed." "npm --prefix app ci"
    cp app/package-lock.json app/node_modules/.installed
}

# Builds a crate's programs into .tools. Its own lock file is preferred, but registries drop versions.
cargo_tool() {
    local install=(cargo install --root "$tools" --debug --config profile.dev.opt-level=1 --config profile.dev.debug=false "$@")
    "${install[@]}" --locked || "${install[@]}" || give_up "$1 could not be built." "cargo install $*"
}

need_trunk() {
    has trunk && return
    say "Installing Trunk"
    # conda-forge has it ready built, with a native wasm-opt that is faster than npm's.
    has micromamba && micromamba create --yes --quiet --prefix "$tools/conda" --channel conda-forge trunk binaryen && return
    cargo_tool trunk --version "$TRUNK_VERSION"
}

need_wasm_bindgen() {
    local version
    version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
    [[ $(wasm-bindgen --version 2>/dev/null) == "wasm-bindgen $version" ]] && return
    say "Installing wasm-bindgen $version"
    cargo_tool wasm-bindgen-cli --version "$version" --bin wasm-bindgen --force
}

# A system's wasm-opt may be years older than Rust's output, so it is always one of ours.
need_wasm_opt() {
    [[ -x $tools/conda/bin/wasm-opt || -x $tools/bin/wasm-opt ]] && return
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
    need_system_packages llc-22 llvm-22 qemu-aarch64 qemu-user gcc gcc \
        aarch64-linux-gnu-gcc "gcc-aarch64-linux-gnu libc6-dev-arm64-cross" \
        riscv64-linux-gnu-gcc "gcc-riscv64-linux-gnu libc6-dev-riscv64-cross"
}

need_browser() {
    [[ -n ${CHROMIUM:-} ]] || has chromium-browser || has google-chrome || need_system_packages chromium chromium
}

# Offline, Trunk takes the tools on the path and downloads none. It passes that on to Cargo, hence the fetch.
run_trunk() {
    need_build_tools
    cargo fetch --quiet
    trunk "$@" --release --offline
}

browser_tests() {
    need_browser
    [[ -n ${FIREFOX:-} ]] || has firefox || need_system_packages firefox-esr firefox-esr
    need_system_packages rsvg-convert librsvg2-bin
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
