#!/usr/bin/env bash
# Runs the kernel's tests under the address and undefined-behaviour sanitizers. Needs Linux and GCC.
#     tests/native/sanitize.sh PYTHON [PYTEST-OPTION...]
# PYTHON must have the package, pytest and nanobind.
set -euo pipefail
python=$(command -v "$1")
[[ $python = /* ]] || python=$PWD/$python
shift
cd "$(dirname "$0")/../.."

build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT
cmake -S sprouts_lab/native -B "$build" -DSPROUTS_SANITIZE=ON -DCMAKE_CXX_COMPILER=g++ \
    -DPython_EXECUTABLE="$python" > /dev/null
cmake --build "$build" --parallel 2 > /dev/null

# Python itself is not built with the sanitizer, so its runtime is loaded first; and Python leaks.
LD_PRELOAD="$(g++ -print-file-name=libasan.so) $(g++ -print-file-name=libstdc++.so)" \
ASAN_OPTIONS=detect_leaks=0 UBSAN_OPTIONS=print_stacktrace=1 \
    "$python" - "$build"/_kernel*.so "$@" <<'PYTHON'
import sys
from importlib.util import module_from_spec, spec_from_file_location

import pytest

import sprouts_lab

spec = spec_from_file_location("sprouts_lab._kernel", sys.argv[1])
sprouts_lab._kernel = sys.modules[spec.name] = module_from_spec(spec)
spec.loader.exec_module(sprouts_lab._kernel)
sys.exit(pytest.main(["tests/native", "-q", "--capture=sys", *sys.argv[2:]]))
PYTHON
