"""How results show in a notebook."""

import re

import fitcore as fc

X = [6.19, 2.51, 7.29, 7.01, 5.7, 2.66, 3.98, 2.5, 9.1, 4.2]
Y = [5.25, 2.83, 6.41, 6.71, 5.1, 4.23, 5.05, 1.98, 10.5, 6.3]
MARKUP = "<img src=x>"


def rows(html):
    body = html[html.index("<tbody>") : html.index("</tbody>")]
    return [re.findall(r"<td [^>]*>(.*?)</td>", row) for row in body.split("<tr>")[1:]]


def test_a_comparison_shows_its_verdict_ranking_and_failures():
    html = fc.compare(["cubic", "line", MARKUP], X, Y)._repr_html_()
    assert "The line predicts best; the cubic follows the noise." in html
    assert [row[:3] for row in rows(html)] == [["Line", "2", "10.95"], ["Cubic", "4", "3.453"]]
    assert "&lt;img src=x&gt; cannot be fitted" in html
    assert MARKUP not in html


def test_a_fit_shows_its_parameters_and_findings():
    html = fc.fit("line", X, Y)._repr_html_()
    assert rows(html)[0] == ["a", "0.9005", "0.1698", "5.302", "0.00073", "0.5089", "1.292"]
    assert "R² 0.7785" in html
    tangled = fc.fit(f"a*`{MARKUP}`*x", X, Y)._repr_html_()
    assert "⚠" in tangled
    assert MARKUP not in tangled


def test_groups_show_a_row_each():
    html = fc.fit_groups("line", X + X, Y + Y, by=[MARKUP] * 10 + [2] * 10)._repr_html_()
    cells = ["0.90 ± 0.17", "0.83 ± 0.94", "10"]
    assert rows(html) == [["&lt;img src=x&gt;", *cells], ["2", *cells]]
