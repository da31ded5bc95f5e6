// Points are [x, y] in the unit square with y upwards, as the server has them.

export const WIDTH = 1000; // of the unit square, in the SVG's own units

export const onScreen = ([x, y]) => [x * WIDTH, (1 - y) * WIDTH];

export const fromScreen = ({ x, y }) => [x / WIDTH, 1 - y / WIDTH];

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export const between = (a, b, t) => [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t];

/** A point on a side of the polygon, moved straight out from that side. */
export function outwards([x, y], from, to, gap) {
  const [dx, dy] = [to[1] - from[1], from[0] - to[0]];
  const scale = (gap * Math.sign(dx * (x - 0.5) + dy * (y - 0.5))) / distance(from, to);
  return [x + dx * scale, y + dy * scale];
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
