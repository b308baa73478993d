"""Reading a million rows, beside pandas.read_csv given the right options by hand."""

import argparse
import io
import statistics
import timeit
from functools import partial

import numpy as np
import pandas as pd

from fitcore.data import read_table


def cases(rows):
    random = np.random.default_rng(7)
    frame = pd.DataFrame({"x": random.uniform(0, 100, rows), "y": random.normal(0, 50, rows)})
    for digits, table in (("4 decimals", frame.round(4)), ("17 digits", frame)):
        yield f"tidy, {digits}", table.to_csv(index=False), {}
        untidy = "Messreihe 3\n\n" + table.to_csv(index=False, sep=";", decimal=",")
        options = {"sep": ";", "decimal": ",", "skiprows": 2}
        yield f"semicolons and a title, {digits}", untidy, options
    mixed = frame.round(4).assign(
        site=random.choice(["north field", "south field", "river"], rows),
        when=pd.date_range("2020-01-01", periods=rows, freq="min"),
    )
    yield (
        "a text column and a date column",
        mixed.to_csv(index=False),
        {"parse_dates": ["when"]},
    )


def with_pandas(data, options):
    return pd.read_csv(io.BytesIO(data), **options)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    for name, text, options in cases(parser.parse_args().rows):
        jobs = partial(read_table, text.encode()), partial(with_pandas, text.encode(), options)
        pd.testing.assert_frame_equal(
            jobs[0]().frame, jobs[1](), check_dtype=False, check_categorical=False, rtol=1e-9
        )
        turns = [[timeit.timeit(job, number=1) for job in jobs] for _ in range(5)]
        ours, theirs = map(statistics.median, zip(*turns, strict=True))
        print(
            f"{name:36} {ours * 1e3:6.0f} ms  pandas {theirs * 1e3:6.0f} ms  "
            f"{ours / theirs:4.2f}x its time"
        )


if __name__ == "__main__":
    main()
