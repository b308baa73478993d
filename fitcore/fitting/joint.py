"""Groups that share parameters, as one fit.

A parameter that is not shared becomes the sum of each group's own, times a column that is 1 in
that group's rows and 0 elsewhere. Every method, interval and finding then works as for one series.
"""

import functools
import re
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from fitcore.data.points import Points, pool
from fitcore.fitting.estimate import Joint
from fitcore.fitting.estimation import fit_points
from fitcore.fitting.findings import examine
from fitcore.fitting.least_squares import free_problem
from fitcore.fitting.methods import fit_from, method_notes
from fitcore.fitting.model import Model
from fitcore.fitting.options import FitOptions, Values
from fitcore.fitting.result import Fit
from fitcore.formula import apply, derivative, substitute, symbol
from fitcore.solvers.problem import Curve, Solution, fix_params
from fitcore.text import DataError, FitError, Note, tr

MAX_JOINT_PARAMETERS, MAX_JOINT_CELLS = 200, 20_000_000
_SEEDS = 6


@dataclass(frozen=True, eq=False)
class Design:
    """The joint model, points and options. `names` has each group's names for its parameters."""

    model: Model
    points: Points
    options: FitOptions
    names: Mapping[Hashable, Mapping[str, str]]

    def values(self, own: Mapping[Hashable, Values], shared: Values) -> dict[str, float]:
        """The joint parameters, from each group's own and from one set for those in common."""
        return {
            joint: (shared if joint == name else own[group])[name]
            for group, names in self.names.items()
            for name, joint in names.items()
        }


def design(model: Model, groups: Mapping[Hashable, Points], options: FitOptions) -> Design:
    """Raises DataError if the joint fit would be too large."""
    own = [name for name in model.params if name not in (*options.shared, *options.fixed)]
    count = len(model.params) + len(own) * (len(groups) - 1)
    sizes = [len(points) for points in groups.values()]
    if count > MAX_JOINT_PARAMETERS or count * sum(sizes) > MAX_JOINT_CELLS:
        raise DataError(
            tr(
                "The joint fit would have {count:,} parameters and {points:,} points. The "
                "limits are {most} parameters, and {cells:,} for "
                "parameters times points. Use fewer groups or points, or share nothing.",
                count=count,
                points=sum(sizes),
                most=MAX_JOINT_PARAMETERS,
                cells=MAX_JOINT_CELLS,
            )
        )
    tags = [f"[{group}]" for group in groups]
    if len(set(tags)) < len(tags):
        raise DataError(tr("Two groups have labels that read the same. Give each its own."))
    names = {
        group: {name: name + tag * (name in own) for name in model.params}
        for group, tag in zip(groups, tags, strict=True)
    }
    marks = [f"in group {tag}" for tag in tags] if own else []
    parts = {
        name: functools.reduce(
            functools.partial(apply, "+"),
            (apply("*", symbol(name + t), symbol(m)) for t, m in zip(tags, marks, strict=True)),
        )
        for name in own
    }
    params = tuple(dict.fromkeys(each[name] for name in model.params for each in names.values()))
    member = np.repeat(np.arange(len(groups)), sizes)
    points = pool(list(groups.values()))
    bounds = {each[name]: ends for each in names.values() for name, ends in options.bounds.items()}
    return Design(
        replace(
            model,
            tree=substitute(model.tree, parts),
            params=params,
            predictors={**model.predictors, **{mark: mark for mark in marks}},
            entry=None,
            notes=(),
        ),
        replace(points, x={**points.x, **{m: 1.0 * (member == i) for i, m in enumerate(marks)}}),
        replace(options, start={}, bounds=bounds, shared=()),
        names,
    )


def fit_jointly(
    groups: Mapping[Hashable, Points], one_curve: Fit, separate: Mapping[Hashable, Fit]
) -> dict[Hashable, Fit]:
    """Each group's part of the joint fit. The one curve for all, and those groups that could be
    fitted alone, give it its starts."""
    model, options = one_curve.model, one_curve.options
    plan = design(model, groups, options)
    if free_problem(plan.model, plan.points, plan.options).linear:
        joint = fit_points(plan.model, plan.points, plan.options)
    else:
        alone = {g: fit for g, fit in separate.items() if fit.model.tree is model.tree}
        own = {group: alone.get(group, one_curve).params for group in groups}
        sound = sorted(alone.values(), key=lambda fit: len(fit.findings))[:_SEEDS]
        seeds = [plan.values(own, fit.params) for fit in (*sound, one_curve)]
        seeds.append(plan.values(dict.fromkeys(groups, one_curve.params), one_curve.params))
        joint = fit_from(plan.model, plan.points, plan.options, seeds)
        again = _searched_afresh(plan, joint.params, groups, one_curve)
        joint = fit_from(plan.model, plan.points, plan.options, [joint.params, again])
    ends = np.cumsum([0, *map(len, groups.values())]).tolist()
    return {
        group: _member(Joint(joint, plan.names[group], groups, group, slice(*rows)), one_curve)
        for group, *rows in zip(groups, ends, ends[1:], strict=False)
    }


def _searched_afresh(
    plan: Design, values: Values, groups: Mapping[Hashable, Points], like: Fit
) -> dict[str, float]:
    """With the shared parameters held, the search looks again for each group's own."""
    shared = {name: values[name] for name in like.model.params if name in values}
    options = replace(like.options, start={}, fixed=shared)
    own = {}
    for group, points in groups.items():
        own[group] = {name: values[joint] for name, joint in plan.names[group].items()}
        with suppress(FitError):
            found = fit_points(replace(like.model, entry=None), points, options)
            if found.model.tree is like.model.tree:
                own[group] = found.params
    return plan.values(own, shared)


def _member(joint: Joint, like: Fit) -> Fit:
    """One group's curve, with the joint fit's errors."""
    whole, names, rows, points = joint.fit, joint.names, joint.rows, joint.groups[joint.group]
    held = {name: whole.held[own] for name, own in names.items() if own in whole.held}
    problem = fix_params(free_problem(like.model, points, like.options), held)
    weights = None if whole.weights is None else whole.weights[rows]
    problem = replace(problem, sqrt_weights=None if weights is None else np.sqrt(weights))
    found = whole.solution
    factor = found.factor[[whole.problem.free.index(names[name]) for name in problem.free]]
    factor = np.asarray(np.linalg.qr(factor.T, mode="r")).T
    curve = Curve(problem.tree, {name: found.values[names[name]] for name in problem.free})
    estimate = whole.estimate and whole.estimate.take(rows, problem.x)
    cost = np.sum(problem.weigh(whole.residuals[rows]) ** 2)
    solution = Solution(
        curve.params,
        float(estimate.costs.sum() if estimate and points.sigma_x else cost),
        curve,
        curve,
        tuple(derivative(problem.tree, name) for name in problem.free),
        factor,
        factor,
        tuple(name for name in problem.free if names[name] in found.tangled),
    )
    fit = Fit(
        like.model, points, problem, solution, held, like.options, estimate=estimate, joint=joint
    )
    moved = [note for note in like.notes if note.kind == "origin"]
    poles = [finding for finding in examine(fit) if finding.kind == "pole"]
    return replace(
        fit,
        notes=(*like.model.notes, *points.notes, *moved, *method_notes(fit)),
        findings=(*_about(whole.findings, list(names.values()), whole.model.params), *poles),
    )


def _about(findings: Sequence[Note], own: Sequence[str], every: Sequence[str]) -> list[Note]:
    """The findings that name one of a group's parameters, or nobody's."""

    def mentions(finding: Note, names: Sequence[str]) -> bool:
        return any(re.search(rf"(?<!\w){re.escape(n)}(?![\w\[])", finding.text) for n in names)

    return [f for f in findings if mentions(f, own) or not mentions(f, every)]
