"""Large uploads: `python -m tests.benchmarks.memory [--visitors 10]`.

Each visitor uploads 50 MB, looks at four pages and stays until all have come. Then they leave.
It prints the memory that the server holds along the way.
"""

import argparse
import io
import time
from contextlib import ExitStack

import numpy as np

from tests.benchmarks.classroom import Client, megabytes
from tests.browser.harness import Server

ROWS, COLUMNS = 625_000, 10
FORGOTTEN_AFTER = 8


def large_file():
    values = np.random.default_rng(0).uniform(1, 9, (ROWS, COLUMNS))
    values[:, 1] = (values[:, 0] + values[:, 1]) / 2
    header = ",".join(f"c{place}" for place in range(COLUMNS))
    np.savetxt(file := io.BytesIO(), values, "%.5f", ",", header=header, comments="")
    return file.getvalue()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=10)
    content, count = large_file(), parser.parse_args().visitors
    with Server(f"--server.disconnectedSessionTTL={FORGOTTEN_AFTER}") as server:
        with ExitStack() as tabs:
            for number in range(count):
                client = Client(server, number)
                tabs.enter_context(client.socket)
                client.run("squares")
                if not number:
                    print(f"At the start: {megabytes(server):.0f} MB")
                client.upload(content)
                for page in "data", "compare", "diagnose", "report":
                    client.run(page)
                faults = [" ".join(fault.split())[:100] for fault in client.faults]
                print(f"Visitor {number + 1}: {megabytes(server):.0f} MB", *faults)
        time.sleep(3 * FORGOTTEN_AFTER)
        print(f"After they have left: {megabytes(server):.0f} MB")


if __name__ == "__main__":
    main()
