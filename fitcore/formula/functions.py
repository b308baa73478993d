"""The names that textbooks and other programs give to functions."""

from fitcore.formula.tree import FUNCTIONS

# These words are functions wherever they stand.
SPELLINGS = {name: name for name in FUNCTIONS if name != "erfc"} | {"log": "ln"}
SPELLINGS |= {f"arc{name[1:]}": name for name in FUNCTIONS if name[1:] in FUNCTIONS}

# Functions that are written out in terms of others. Their values are u and then v.
DEFINITIONS = {
    "power": "u^v",
    "pow": "u^v",
    "square": "u^2",
    "sqr": "u^2",
    "log1p": "ln(1 + u)",
    "expm1": "exp(u) - 1",
    "sec": "1/cos(u)",
    "csc": "1/sin(u)",
    "cot": "1/tan(u)",
    "sech": "1/cosh(u)",
    "coth": "1/tanh(u)",
    "radians": "u*pi/180",
    "degrees": "u*180/pi",
    "sind": "sin(u*pi/180)",
    "cosd": "cos(u*pi/180)",
    "tand": "tan(u*pi/180)",
    "sign": "(u > 0) - (u < 0)",
    "and": "(u != 0)*(v != 0)",
    "or": "max(u != 0, v != 0)",
}

# The rest are functions only before a bracket, so `min` and `max` can be parameters too.
CALLS = SPELLINGS | {name: name for name in (*DEFINITIONS, "erfc", "min", "max", "if")}
CALLS |= {"lg": "log10", "fabs": "abs", "ifelse": "if", "where": "if"}
CALLS |= {"minimum": "min", "pmin": "min", "maximum": "max", "pmax": "max"}

PI_SPELLINGS = ("pi", "π", "PI", "Pi")
GREEK = (
    *("alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa"),
    *("lambda", "mu", "nu", "xi", "rho", "sigma", "tau", "phi", "chi", "psi", "omega"),
    *("Gamma", "Delta", "Theta", "Lambda", "Sigma", "Phi", "Psi", "Omega"),
)
