"""The figures and tables that a page has sent to the browser."""

import html
import json
import re

import pandas as pd


def figures(app):
    mounted = (json.loads(element.proto.json) for element in app.get("bidi_component"))
    charts = (data["payload"] for data in mounted if data["url"].endswith("chart/main.js"))
    return [json.loads(json.loads(payload)["figure"]) for payload in charts]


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
