// What a curve scores on the points that the browser holds.

/** How far point `i` is from the curve: up and down, or sideways for horizontal squares. */
export function miss({ x, y }, i, curve, measure, slope) {
  const up = y[i] - curve(x[i]);
  return measure === "horizontal" && up !== 0 ? -up / slope : up;
}

/** What a miss adds to the total, before any weight. */
export const cost = (gap, measure) => (measure === "absolute" ? Math.abs(gap) : gap * gap);

/** Point `i`'s weight in the total: 1/variance for a square, and its root for a length. */
export function weight({ weights }, i, measure) {
  if (!weights) return 1;
  return measure === "absolute" ? Math.sqrt(weights[i]) : weights[i];
}

export function addUp(points, curve, measure, slope) {
  let sum = 0;
  for (let i = 0; i < points.x.length; i++) {
    sum += weight(points, i, measure) * cost(miss(points, i, curve, measure, slope), measure);
  }
  return sum;
}

/** The sum of squares of any line over every point, from fitcore's centred sums. */
export function sumOfSquares(sums, slope, height) {
  const { sse, sxx, weight: total } = sums;
  return sse + sxx * (slope - sums.slope) ** 2 + total * (height - sums.y) ** 2;
}
