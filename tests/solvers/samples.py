"""Scripts with known faults. Both sets are model-written and model-labelled."""

import json
import runpy

from tests.corpus import DATA

LABELS = {
    folder / name: label
    for folder in (DATA / "solvers", DATA / "more-solvers")
    for name, label in json.loads((folder / "expected.json").read_text()).items()
}
FAULTY = [path for path, label in LABELS.items() if not label["right"]]
RIGHT = [path for path, label in LABELS.items() if label["right"]]


def function_in(path):
    names = runpy.run_path(str(path))
    return names.get("solve") or names["heuristic"]
