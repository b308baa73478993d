"""The figures and tables that a page has sent to the browser."""

import html
import json
import re

import pandas as pd


def mounted(app, module):
    """The data that each mount of this module was given."""
    mounts = (json.loads(element.proto.json) for element in app.get("bidi_component"))
    return [json.loads(data["payload"]) for data in mounts if data["path"].endswith(module)]


def figures(app):
    return [json.loads(data["figure"]) for data in mounted(app, "chart/main.js")]


def tables(app):
    def cells(tag, text):
        found = re.findall(rf"<{tag} [^>]*>(.*?)</{tag}>", text, re.DOTALL)
        return [html.unescape(cell).strip() for cell in found]

    bodies = (each.proto.body for each in app.get("html"))
    return [
        pd.DataFrame([cells("td", row) for row in body.split("<tr>")[2:]], None, cells("th", body))
        for body in bodies
        if body.startswith('<div class="table')
    ]
