"""The figures that a page has sent to the browser."""

import json


def figures(app):
    mounted = (json.loads(element.proto.json) for element in app.get("bidi_component"))
    charts = (data["payload"] for data in mounted if data["url"].endswith("chart/main.js"))
    return [json.loads(json.loads(payload)["figure"]) for payload in charts]
