"""The cases for each method, with answers from R, ODRPACK and the literature."""

import json
from pathlib import Path

import pandas as pd

import fitcore as fc

FOLDER = Path(__file__).parents[2] / "cases" / "methods"
CASES = {c["name"]: c for c in json.loads((FOLDER / "cases.json").read_text(encoding="utf-8"))}


def table(name):
    return pd.read_csv(FOLDER / CASES[name]["file"])


def fit_case(name, **more):
    case, frame = CASES[name], table(name)
    options = {column: column for column in ("sigma", "sigma_x") if column in frame}
    options |= case.get("options", {}) | more
    y = "y" if "y" in frame else ["y1", "y2", "y3"]
    if "shared" in case:
        options = {"by": "group", "shared": case["shared"]} | options
        return fc.fit_groups(case["formula"], "x", y, data=frame, **options)
    return fc.fit(case["formula"], "x", y, data=frame, **options)


def values(by_name):
    return list(by_name.values())
