"""Run the benchmarks, each in a process of its own: python -m tests.benchmarks [NAME ...]"""

import argparse
import subprocess
import sys
from pathlib import Path

NAMES = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"Any of {', '.join(NAMES)}. By default, all.")
chosen = parser.parse_args().names or NAMES
if unknown := set(chosen) - set(NAMES):
    parser.error(f"there is no benchmark called {', '.join(unknown)}")

failed = []
for name in chosen:
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"tests.benchmarks.bench_{name}"], check=False).returncode:
        failed.append(name)
sys.exit(f"\nFailed, or missed a target: {', '.join(failed)}" if failed else 0)
