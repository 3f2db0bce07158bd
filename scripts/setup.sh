# shellcheck shell=bash
# What the other scripts need from the machine. Source it from the root of the checkout.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/jurigraph

say() { printf '==> %s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }

has() { command -v "$1" >/dev/null; }

# bindgen needs libclang and clang's own headers, which Debian ships apart.
has_libclang() {
  [[ -n ${LIBCLANG_PATH:-} || $(uname) == Darwin ]] && return
  compgen -G '/usr/lib/llvm-*/lib/libclang.so' >/dev/null || compgen -G '/usr/lib*/libclang.so' >/dev/null
}

missing=()

# need PACKAGE TEST...: notes the Debian package unless the test passes.
need() { "${@:2}" >/dev/null 2>&1 || missing+=("$1"); }

install_missing() {
  ((${#missing[@]})) || return 0
  has apt-get || fail "Install your system's equivalents of these Debian packages, then run this again: ${missing[*]}"
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  say "Installing system packages: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
  missing=()
}

# Installs what is missing, and points Cargo at one RocksDB that all profiles and clones share.
prepare_build() {
  has cargo || fail "Install Rust 1.95 or later (https://rustup.rs), then run this again."
  local version host rocksdb
  version=$(sed -n '/^name = "oxrocksdb-sys"/{n;s/.*"\(.*\)"/\1/p;}' Cargo.lock)
  host=$(rustc -vV | sed -n 's/^host: //p')
  rocksdb=$cache/rocksdb-$version-$host

  need g++ has c++
  need npm has npm
  [[ -d $rocksdb ]] || need libclang-dev has_libclang
  install_missing

  local marker='# Written by scripts/setup.sh.'
  if [[ -f .cargo/config.toml && $(head -n 1 .cargo/config.toml) != "$marker" ]]; then
    fail "Move .cargo/config.toml away: this script writes that file."
  fi
  [[ -d $rocksdb ]] || build_rocksdb "$rocksdb"

  local cxx=stdc++
  [[ $host != *darwin* ]] || cxx=c++
  mkdir -p .cargo
  cat >.cargo/config.toml <<END
$marker
[target.$host.rocksdb]
rustc-link-lib = ["static=oxrocksdb_api", "static=rocksdb", "static=lz4", "$cxx"]
rustc-link-search = ["$rocksdb"]
rustc-env = { OUT_DIR = "$rocksdb" }
END
}

# npm_tools FOLDER: installs what the folder's lockfile names, unless that is there.
npm_tools() {
  cmp -s "$1/package-lock.json" "$1/node_modules/installed.json" && return
  say "Installing the npm packages of $1"
  npm ci --prefix "$1" --ignore-scripts --silent
  cp "$1/package-lock.json" "$1/node_modules/installed.json"
}

build_rocksdb() {
  say "Building RocksDB into $1. This happens once, and takes about 12 minutes on two cores."
  rm -f .cargo/config.toml
  mkdir -p "$cache"
  local work
  work=$(mktemp -d "$cache/build.XXXXXX")
  cargo build --locked --release --package oxrocksdb-sys --target-dir "$work" || { rm -rf "$work"; exit 1; }
  mkdir "$work/keep"
  cp "$work"/release/build/oxrocksdb-sys-*/out/{librocksdb.a,liblz4.a,liboxrocksdb_api.a,bindings.rs} "$work/keep"
  [[ -d $1 ]] || mv "$work/keep" "$1"
  rm -rf "$work"
}

# python_tools NAME REQUIREMENTS: puts a virtual environment with these packages first on the PATH.
python_tools() {
  local venv=$cache/python-$1
  if ! cmp -s "$2" "$venv/requirements.txt"; then
    say "Installing the Python packages of $2 into $venv"
    python3 -m venv --clear "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check --requirement "$2"
    cp "$2" "$venv/requirements.txt"
  fi
  PATH=$venv/bin:$PATH
}

# Puts cargo-deny on the PATH, and actionlint if micromamba is there to fetch it.
native_linters() {
  local tools=$cache/linters version=0.19.0
  PATH=$tools/bin:$PATH
  [[ $(cargo-deny --version 2>/dev/null) != *" $version" ]] || return 0
  say "Installing cargo-deny into $tools"
  rm -rf "$tools"
  if has micromamba; then
    micromamba create --quiet --yes --prefix "$tools" --override-channels --channel conda-forge "cargo-deny=$version" actionlint
  else
    cargo install --quiet --locked --debug --root "$tools" "cargo-deny@$version"
  fi
}
