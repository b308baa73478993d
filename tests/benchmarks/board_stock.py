"""The Squares page as stock widgets would draw it, for the board's benchmark to race."""

import plotly.graph_objects as go
import streamlit as st

from fitcore.examples import load_example

x, y = load_example("ten-points").frame[["x", "y"]].to_numpy().T
st.sidebar.caption("Ten points")
slope = st.slider("Slope", -5.0, 5.0, 0.0, 0.05)
fitted = slope * x + y.mean()
figure = go.Figure([go.Scatter(x=x, y=y, mode="markers"), go.Scatter(x=x, y=fitted, mode="lines")])
across = [
    v for at, gap in zip(x, y - fitted, strict=True) for v in (at, at, at - gap, at - gap, None)
]
up = [v for top, foot in zip(y, fitted, strict=True) for v in (foot, top, top, foot, None)]
figure.add_scatter(x=across, y=up, fill="toself", mode="lines")
figure.update_layout(title=f"Sum of squares {((y - fitted) ** 2).sum():.6g}")
st.plotly_chart(figure, key="chart")
