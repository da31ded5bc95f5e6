// Points are [x, y] in the unit square with y upwards, as the server has them.

export const WIDTH = 1000; // of the unit square, in the SVG's own units

export const onScreen = ([x, y]) => [x * WIDTH, (1 - y) * WIDTH];

export const fromScreen = ({ x, y }) => [x / WIDTH, 1 - y / WIDTH];

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export const between = (a, b, t) => [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t];

/** The point so much further from the middle of the picture. */
export function outwards(point, gap) {
  const middle = [0.5, 0.5];
  return between(middle, point, 1 + gap / distance(middle, point));
}

export const pathOf = (points) =>
  "M" + points.map((point) => onScreen(point).map((each) => each.toFixed(1))).join("L");

export const placed = (point) => `translate(${onScreen(point)})`;

/** So many points, evenly spaced along a polyline. */
export function resampled(points, count) {
  const along = [0];
  for (let i = 1; i < points.length; i++) {
    along.push(along[i - 1] + distance(points[i - 1], points[i]));
  }
  let i = 1;
  return Array.from({ length: count }, (_, k) => {
    const wanted = (along.at(-1) * k) / (count - 1);
    while (i < points.length - 1 && along[i] < wanted) i++;
    const step = along[i] - along[i - 1];
    return between(points[i - 1], points[i], step && (wanted - along[i - 1]) / step);
  });
}
