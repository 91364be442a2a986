# Sourced by the other scripts. Puts the tools on PATH, and installs those that are missing into a cache outside the
# checkout.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

cache="${XDG_CACHE_HOME:-$HOME/.cache}/gpu-breakeven"
target=wasm32-unknown-unknown
conda_rust=1.96.0
ruff=0.16.9
pyright=1.1.414

has() { command -v "$1" >/dev/null; }

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# from_conda FOLDER PACKAGE... succeeds if the packages are in that folder of the cache, or could be put there.
from_conda() {
  local prefix="$cache/$1" manager
  shift
  if [ ! -d "$prefix/bin" ]; then
    manager=$(command -v micromamba || command -v mamba || command -v conda) || return 1
    echo "Installing from conda-forge: $*"
    "$manager" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" || {
      rm -rf "$prefix"
      return 1
    }
  fi
  PATH="$prefix/bin:$PATH"
}

# from_crates CRATE VERSION PROGRAM [OPTION...]
from_crates() {
  local root="$cache/$3-$2"
  [ -x "$root/bin/$3" ] ||
    CARGO_PROFILE_RELEASE_OPT_LEVEL=1 cargo install "$1" --version "$2" --bin "$3" --root "$root" "${@:4}"
  PATH="$root/bin:$PATH"
}

own_rust_works() {
  has rustc && has cargo || return 1
  local least own
  least=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
  own=$(rustc --version | cut -d' ' -f2)
  [ "$(printf '%s\n' "$least" "$own" | sort -V | head -n 1)" = "$least" ] || return 1
  [ -d "$(rustc --print target-libdir --target $target)" ] || { has rustup && rustup target add $target; }
}

need_build_tools() {
  own_rust_works || from_conda "rust-$conda_rust" "rust=$conda_rust" "rust-std-$target=$conda_rust" ||
    fail "This needs a recent Rust with the $target target." "Install rustup (https://rustup.rs) or micromamba, then run it again."

  { has node && has npm && [ "$(node -p 'parseInt(process.versions.node)')" -ge 20 ]; } || from_conda node nodejs=20 ||
    fail "This needs Node.js 20 or later, with npm. Install it (https://nodejs.org), then run it again."
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund

  from_conda conda trunk binaryen || has trunk || from_crates trunk 0.21.14 trunk
  has wasm-opt || from_apt binaryen || fail "This needs wasm-opt. Install Binaryen, then run it again."
  from_crates wasm_split_cli_support 0.2.4 wasm-split-cli --features build-binary

  local bindgen
  bindgen=$(grep -A1 '^name = "wasm-bindgen"$' Cargo.lock | sed -n 's/^version = "\(.*\)"/\1/p')
  { has wasm-bindgen && [ "$(wasm-bindgen --version)" = "wasm-bindgen $bindgen" ]; } ||
    from_crates wasm-bindgen-cli "$bindgen" wasm-bindgen --no-default-features
}

# from_apt PACKAGE...
from_apt() {
  has apt-get || return 1
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
  echo "Installing with apt: $*"
  "${as_root[@]}" apt-get update -qq && "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# from_pypi PROGRAM VERSION
from_pypi() {
  local root="$cache/pypi-$1-$2"
  if [ ! -x "$root/bin/$1" ]; then
    python3 -c 'import ensurepip' 2>/dev/null || from_apt python3-venv || return 1
    python3 -m venv "$root" && "$root/bin/pip" install --quiet --disable-pip-version-check "$1==$2" || return 1
  fi
  PATH="$root/bin:$PATH"
}

# from_npm PROGRAM VERSION
from_npm() {
  local root="$cache/$1-$2"
  [ -x "$root/node_modules/.bin/$1" ] || npm install --prefix "$root" --no-audit --no-fund "$1@$2"
  PATH="$root/node_modules/.bin:$PATH"
}

# Neither needs Python to run.
need_python_checkers() {
  from_conda "ruff-$ruff" "ruff=$ruff" || from_pypi ruff "$ruff" ||
    fail "This needs ruff. Install micromamba, or Python 3 with pip, then run it again."
  from_npm pyright "$pyright"
}

find_chromium() {
  local name
  for name in chromium chromium-browser google-chrome "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    command -v "$name" && return
  done
}

need_chromium() {
  [ -n "${CHROMIUM:-}" ] || find_chromium >/dev/null || from_apt chromium fonts-inter ||
    fail "The browser tests need Chromium or Chrome. Install one, or set CHROMIUM to its path."
  CHROMIUM=${CHROMIUM:-$(find_chromium)}
  export CHROMIUM
}

find_firefox() { command -v firefox-esr || command -v firefox; }

need_firefox() {
  [ -n "${FIREFOX:-}" ] || find_firefox >/dev/null || from_apt firefox-esr ||
    fail "The tests need Firefox. Install it, or set FIREFOX to its path."
  FIREFOX=${FIREFOX:-$(find_firefox)}
  export FIREFOX
}

# The memo must fit a page in a wide font too.
need_wide_font() {
  [ -n "$(fc-list 'DejaVu Sans' 2>/dev/null)" ] || from_apt fonts-dejavu-core ||
    fail "The tests need the font DejaVu Sans. Install it, then run them again."
}

# The native GPU tests run on any Vulkan adapter. Mesa's lavapipe is one in software.
need_vulkan() {
  compgen -G '/usr/share/vulkan/icd.d/lvp_icd*' >/dev/null && compgen -G '/usr/lib/*/libvulkan.so.1' >/dev/null ||
    from_apt mesa-vulkan-drivers libvulkan1 || echo "No software Vulkan adapter could be installed. The GPU tests need a real one." >&2
  export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}}
}
