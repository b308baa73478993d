// The tree that fitcore sends, as a function of x. No text is ever executed.

function erf(x) {
  if (Math.abs(x) > 6) return Math.sign(x);
  // Every term of this series has one sign, so nothing cancels.
  let term = x;
  let sum = x;
  for (let n = 1; Math.abs(term) > 1e-17 * Math.abs(sum); n++) {
    term *= (2 * x * x) / (2 * n + 1);
    sum += term;
  }
  return (2 / Math.sqrt(Math.PI)) * Math.exp(-x * x) * sum;
}

function erfc(x) {
  if (!(x > 1)) return 1 - erf(x);
  // Laplace's continued fraction keeps the digits that 1 - erf(x) would lose.
  let tail = x;
  for (let n = 250; n > 0; n--) tail = x + n / 2 / tail;
  return Math.exp(-x * x) / Math.sqrt(Math.PI) / tail;
}

const comparison = (holds) => (a, b) => (Number.isNaN(a) || Number.isNaN(b) ? NaN : +holds(a, b));

const OPERATIONS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  // NumPy gives 1 for these two, where JavaScript gives NaN.
  "^": (a, b) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b),
  neg: (a) => -a,
  ln: Math.log,
  erf,
  erfc,
  if: (condition, a, b) => (Number.isNaN(condition) ? NaN : condition ? a : b),
  "<": comparison((a, b) => a < b),
  "<=": comparison((a, b) => a <= b),
  ">": comparison((a, b) => a > b),
  ">=": comparison((a, b) => a >= b),
  "==": comparison((a, b) => a === b),
  "!=": comparison((a, b) => a !== b),
};

/** `values` maps each parameter's name to a number; any other name is the variable. */
export function compile(tree, values) {
  if (typeof tree === "string" && !values.has(tree)) return (x) => x;
  if (!Array.isArray(tree)) {
    const constant = typeof tree === "string" ? values.get(tree) : tree;
    return () => constant;
  }
  const operation = OPERATIONS[tree[0]] ?? Math[tree[0]];
  const [a, b, c] = tree.slice(1).map((branch) => compile(branch, values));
  if (c) return (x) => operation(a(x), b(x), c(x));
  return b ? (x) => operation(a(x), b(x)) : (x) => operation(a(x));
}

/** The curve of a formula (`tree` and `names`) with these values of its parameters. */
export function curveOf({ tree, names }, values) {
  return compile(tree, new Map(names.map((name, i) => [name, values[i]])));
}
