"""Checks each folder's includes against the table in docs/architecture.md."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ROW = re.compile(r"^\| `src/(\w+)` \|[^|]*\|([^|]*)\|$", re.MULTILINE)
INCLUDE = re.compile(r'^#include "(\w+)/', re.MULTILINE)


def may_use(table: dict[str, set[str]], folder: str) -> set[str]:
    """The folder itself, those in its row, and whatever those may use."""
    return {folder}.union(*(may_use(table, other) for other in table[folder]))


def main() -> int:
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    table = {name: set(re.findall(r"`(\w+)`", uses)) for name, uses in ROW.findall(page)}
    faults = []
    for path in sorted((ROOT / "src").rglob("*.[ch]")):
        folder = path.relative_to(ROOT / "src").parts[0]
        allowed = may_use(table, folder) | {"skit", "shaders"} if folder in table else set()
        for used in sorted(set(INCLUDE.findall(path.read_text(encoding="utf-8"))) - allowed):
            faults.append(f"{path.relative_to(ROOT)}: src/{folder} may not use src/{used}")
    print("\n".join(faults) or "The includes follow docs/architecture.md.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
