"""The board's speed in Chromium: `python -m tests.benchmarks.board [--quick] [--port N]`."""

import argparse
import statistics
import sys
from pathlib import Path

import numpy as np

from tests.browser.harness import ROOT, Server, Visitor, chromium, visitors
from tests.browser.squares import Board, csv, middle

# From a key to the end of the first frame in which the watched text differs.
KEY_TO_PAINT = """([root, selector]) => {
  const read = () => root.querySelector(selector)?.textContent;
  const before = read();
  window.painted = new Promise((done) => addEventListener("keydown", ({ timeStamp }) => {
    const look = () => requestAnimationFrame(() => {
      const after = new MessageChannel();
      after.port1.onmessage = () =>
        read() && read() !== before ? done(performance.now() - timeStamp) : look();
      after.port2.postMessage(0);
    });
    look();
  }, { once: true, capture: true }));
}"""
# Moves a slider on every frame, and counts the frames, and those in which the total changed.
SWEEP = """([slider, total, length]) => new Promise((done) => {
  let [frames, redraws, last, start] = [0, 0, total.textContent, 0];
  const frame = (now) => {
    start ||= now;
    if (now - start > length) return done([frames, redraws].map((n) => n * 1000 / (now - start)));
    frames++;
    redraws += total.textContent !== last;
    last = total.textContent;
    slider.value = 400 + 5 * Math.abs(frames % 160 - 80);
    slider.dispatchEvent(new Event("input"));
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
})"""
COUNT_CHANGES = """(element) => {
  window.changes = { count: 0, start: performance.now() };
  new MutationObserver(() => changes.count++).observe(element, { childList: true });
}"""


def key_to_paint(app, root, selector, presses):
    app.page.get_by_role("slider", name="Slope").focus()
    times = []
    for _ in range(presses):
        app.idle().page.evaluate(KEY_TO_PAINT, [root.element_handle(), selector])
        app.page.keyboard.press("ArrowRight")
        times.append(app.page.evaluate("window.painted"))
    return statistics.median(times)


def with_points(app, count):
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, count).round(4)
    y = (1 + 0.8 * x + rng.normal(size=count)).round(4)
    return Board(app.upload("points.csv", csv(x=x, y=y)))


def frames_in_a_drag(board, seconds):
    board.open("Landscape", "Best fit").grab(middle(board.slider("Slope")), (1, 0))
    parts = [board.slider("Slope").element_handle(), board["sse"].element_handle()]
    rates = board.page.evaluate(SWEEP, [*parts, seconds * 1000])
    board.mouse.up()
    return rates


def refits_in_a_drag(board, seconds):
    x, y = board.open("Edit points", "Best fit").points()[0]
    board.grab((x, y), (0, -10))
    board.app.context.unroute_all()  # The harness's guard would send each request through Python.
    board["least"].evaluate(COUNT_CHANGES)
    for step in range(round(seconds * 60)):
        board.mouse.move(x + step % 50, y - 10 - abs(step % 80 - 40) * 2)
    rate = board.page.evaluate("changes.count * 1000 / (performance.now() - changes.start)")
    board.mouse.up()
    return rate


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only check that it runs")
    parser.add_argument("--port", type=int)
    options = parser.parse_args()
    presses, seconds, most = (2, 0.3, 5000) if options.quick else (21, 4, 1_000_000)
    script = Path(__file__).with_name("board_stock.py")
    command = [sys.executable, "-m", "streamlit", "run", script]

    with chromium() as browser:
        with Server(port=options.port, command=command, env={"PYTHONPATH": str(ROOT)}) as server:
            app = Visitor(browser, server.url)
            app.page.goto(server.url)
            app.page.locator(".gtitle").wait_for()
            stock = key_to_paint(app, app.main, ".gtitle", presses)
            app.close()
        with Server(port=options.port) as server, visitors(browser, server) as visit:
            board = Board(visit("/"))
            ours = key_to_paint(board.app, board.root, "[data-testid=sse]", presses)
            print(
                f"Key to paint: board {ours:.1f} ms, st.slider with st.plotly_chart {stock:.1f} ms"
            )
            print(f"  The board is {stock / ours:.1f} times as fast.")
            board.app.close()
            for count in (10, 1000, most):
                board = with_points(visit("/"), count)
                frames, redraws = frames_in_a_drag(board, seconds)
                refits = refits_in_a_drag(board.press("Best fit", "Lesson tools"), seconds)
                print(
                    f"{count:>9,} points, landscape showing: {frames:.0f} frames and "
                    f"{redraws:.0f} redraws a second; {refits:.0f} refits a second"
                )
                board.app.close()


if __name__ == "__main__":
    main()
