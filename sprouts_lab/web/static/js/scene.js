// Draws a scene, as the server describes it, into an SVG element.

import { fill, svg } from "./dom.js";
import { WIDTH, between, distance, onScreen, outwards, pathOf, placed } from "./points.js";

const MARGIN = 56;
const LARGEST_SPOT = 21;
const SMALLEST_SPOT = 9;
const ARROW_PLACES = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9];

/** `onPick` makes the live spots buttons. `zoom` enlarges the spots of a small picture. */
export function drawScene(element, scene, { onPick, zoom = 1 } = {}) {
  const span = WIDTH + 2 * MARGIN;
  element.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${span} ${span}`);
  return fill(
    element,
    svg("path", { class: "paper", d: pathOf(scene.outline) + "Z" }),
    scene.regions.map(drawRegion),
    scene.sides.map((side) => drawSide(side, scene.passages)),
    scene.lines.filter((line) => line.last).map((line) => drawLine(line, "glow")),
    scene.lines.map((line) => drawLine(line, "line")),
    scene.passages.map((passage) => drawPassage(passage, scene.sides[passage.side])),
    scene.regions.map(
      ({ name, at, colour }) => name && label(name, at, { class: "region-name", colour }),
    ),
    scene.spots.map((spot) => drawSpot(spot, radiusOf(spot, scene, zoom), onPick)),
  );
}

export const linePath = (pieces) => pieces.map(pathOf).join("");

function label(text, at, properties) {
  return svg("text", { transform: placed(at), ...properties }, text);
}

function drawRegion({ rings, colour, name }) {
  const d = rings.map((ring) => pathOf(ring) + "Z").join("");
  return svg("path", { class: name ? "region" : "region spent", d, colour });
}

function drawSide({ from, to, glued_to, letter, colour }, passages) {
  const d = pathOf([from, to]);
  if (glued_to === null) return svg("path", { class: "border", d });
  const places = ARROW_PLACES.map((share) => between(from, to, share));
  const isClear = (place) => passages.every(({ at }) => distance(at, place) > 0.05);
  const middle = places.find(isClear) ?? places[0];
  const degrees = (Math.atan2(from[1] - to[1], to[0] - from[0]) * 180) / Math.PI;
  const size = Math.min(1, distance(from, to) * 8);
  const transform = `${placed(middle)} rotate(${degrees}) scale(${size})`;
  return svg(
    "g",
    { class: "glued", colour },
    svg("path", { d }),
    svg("path", { d: "M-14-15L10 0L-14 15", transform }),
    size > 0.5 && label(letter, outwards(middle, from, to, 0.036)),
  );
}

function drawLine({ id, pieces, colour, dashed }, style) {
  const dashes = dashed && style === "line" && "18 14";
  const d = linePath(pieces);
  return svg("path", { class: style, d, colour, "data-line": id, "stroke-dasharray": dashes });
}

/** A line has the same letter where it leaves by a glued side and where it comes back. */
function drawPassage({ at, name, colour }, { from, to }) {
  return svg(
    "g",
    { class: "passage", transform: placed(outwards(at, from, to, 0.014)), colour },
    svg("rect", { x: -14, y: -14, width: 28, height: 28, rx: 6 }),
    svg("text", {}, name),
  );
}

function radiusOf(spot, scene, zoom) {
  const gaps = scene.spots.filter((other) => other !== spot).map((o) => distance(o.at, spot.at));
  const arms = spot.arms.map((tip) => distance(tip, spot.at));
  const room = WIDTH * Math.min(0.36 * Math.min(...gaps), 0.45 * Math.max(...arms, 0) || 1);
  const wanted = LARGEST_SPOT * (spot.lives ? 1 : 0.72);
  return Math.max(SMALLEST_SPOT * zoom, Math.min(wanted * zoom, room));
}

function drawSpot(spot, radius, onPick) {
  const [x, y] = onScreen(spot.at);
  const arms = spot.arms.map(onScreen).map((tip) => `M0 0L${tip[0] - x} ${tip[1] - y}`);
  const button = onPick && spot.lives > 0 && asButton(spot, onPick);
  const properties = {
    transform: placed(spot.at),
    "data-spot": spot.id,
    colour: spot.colour,
    ...button,
  };
  const size = radius * (spot.id < 10 ? 1.25 : spot.id < 100 ? 1.08 : 0.8);
  return svg(
    "g",
    { class: spot.lives ? "spot" : "spot dead", ...properties },
    svg("title", {}, spot.words),
    svg("circle", { class: "halo", r: radius + 18 }),
    arms.map((d) => svg("path", { class: "arm", d })),
    !spot.arms.length && spot.lives > 0 && drawLives(spot, 1.36 * radius),
    svg("circle", { class: "body", r: radius }),
    svg("text", { class: "number", "font-size": size }, spot.id),
    spot.mark && svg("text", { class: "mark", y: radius + 24 }, spot.mark),
  );
}

/** A ring with an arc for each life that is left. */
function drawLives({ lives, size }, r) {
  const share = (2 * Math.PI * r) / size;
  const arcs = Array(lives).fill(`${0.72 * share} ${0.28 * share}`);
  const dashes = `${arcs.join(" ")} 0 ${size * share}`;
  return svg("circle", { class: "lives", r, transform: "rotate(-75)", "stroke-dasharray": dashes });
}

function asButton(spot, onPick) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onPick(spot.id);
  };
  // A screen reader clicks without a pointer; real clicks go through the pen.
  const onclick = (event) => event.detail === 0 && onPick(spot.id);
  return { role: "button", tabindex: 0, "aria-pressed": "false", onkeydown, onclick };
}
