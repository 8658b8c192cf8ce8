// Draws a chart's data as SVG. Ranges, ticks and their labels come from Python.
import morphdom from "morphdom";
import { withFormulas } from "./formulas.js";

const color = (name) => `var(--gm-${name}, ${name})`;
const escaped = (text) => text.replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`);
// A vowel sign above or below its letter takes no room.
const wideAs = (text, em) => Math.max(...text.split("\n").map((line) => line.replace(/\p{Mn}/gu, "").length)) * 0.6 * em;

// How far along an axis a value lies, from 0 to 1.
export function along(axis, value) {
  const scale = axis.log ? Math.log : Number;
  return (scale(value) - scale(axis.low)) / (scale(axis.high) - scale(axis.low));
}

// The value that lies so far along an axis.
export const placeOn = ({ low, high, log }, share) => (log ? low * (high / low) ** share : low + (high - low) * share);

// The ticks, thinned until their labels have room.
function ticks(axis, length, room) {
  for (let every = 1; ; every++) {
    const zero = Math.max(0, axis.ticks.findIndex(([at]) => at === 0));
    const kept = axis.ticks.filter((_, i) => (i - zero) % every === 0);
    const gap = (i) => (along(axis, kept[i][0]) - along(axis, kept[i - 1][0])) * length;
    if (kept.every((tick, i) => !i || Math.abs(gap(i)) >= (room(tick[1]) + room(kept[i - 1][1])) / 2)) {
      return new Map(kept);
    }
  }
}

// Lines of text, centred on y. One with an ink stands clear of whatever lies behind it.
function words(text, x, y, anchor, ink) {
  const html = withFormulas(text);
  if (html) {
    const look = `gm-formula gm-${anchor}${ink ? ` gm-inked gm-${ink}` : ""}`;
    return `<foreignObject x="${x}" y="${y}" width="1" height="1"><div xmlns="http://www.w3.org/1999/xhtml" class="${look}">${html}</div></foreignObject>`;
  }
  const lines = text.split("\n");
  const spans = lines.map((line, i) => `<tspan x="${x}" dy="${i ? 1.2 : 0.35 - 0.6 * (lines.length - 1)}em">${escaped(line)}</tspan>`);
  return `<text y="${y}" text-anchor="${anchor}"${ink ? ` class="gm-inked gm-${ink}"` : ""}>${spans.join("")}</text>`;
}

// The drawing of one mark. X and Y give a value's pixel.
function shape(mark, { X, Y, floor, inside }) {
  const ink = color(mark.color);
  const through = (ys) => mark.x.map((x, i) => `${X(x)},${Y(ys[i])}`);
  const stroke = (d, width, more = "") => (mark.x.length ? `<path d="${d}" fill="none" stroke="${ink}" stroke-width="${width}" ${more}/>` : "");
  const block = (i, low, high) => `M${X(mark.left[i])},${low}H${Math.max(X(mark.right[i]), X(mark.left[i]) + 1.5)}V${high}H${X(mark.left[i])}z`;
  const style = mark.dashed ? 'stroke-dasharray="5 5"' : mark.grow ? 'class="gm-grow" pathLength="1"' : "";
  switch (mark.kind) {
    case "line":
      return stroke(`M${through(mark.y).join("L")}`, 2.2, style);
    case "step":
      return stroke(mark.x.map((x, i) => (i ? `H${X(x)}V${Y(mark.y[i])}` : `M${X(x)},${Y(mark.y[i])}`)).join(""), 2.2, style);
    case "lines":
      return mark.ys.map((ys) => stroke(`M${through(ys).join("L")}`, 1, `stroke-opacity="${mark.ys.length > 12 ? 0.45 : 0.7}"`)).join("");
    case "spans":
      return stroke(mark.x.map((x, i) => `M${X(x)},${Y(mark.low[i])}V${Y(mark.high[i])}`).join(""), 2);
    case "band":
      return `<polygon points="${[...through(mark.high), ...through(mark.low).reverse()].join(" ")}" fill="${ink}" fill-opacity=".2"/>`;
    case "bars":
      return `<path d="${mark.y.map((y, i) => block(i, floor, Y(y))).join("")}" fill="${ink}"/>`;
    case "box":
      return `<path d="${block(0, Y(mark.low[0]), Y(mark.high[0]))}" fill="${ink}" fill-opacity=".25" stroke="${ink}" stroke-width="1.5"/>`;
    case "points": {
      const dots = mark.x.map((x, i) => (inside(x, mark.y[i]) ? `<circle cx="${X(x)}" cy="${Y(mark.y[i])}" r="${mark.size}"/>` : ""));
      return `<g fill="${ink}"${mark.grow ? ' class="gm-late-dot"' : ""}>${dots.join("")}</g>`;
    }
    default:
      return "";
  }
}

// Rules, and the words that stand on the chart itself.
function annotations({ marks, x, y }, { X, Y, inside, across, up }, em) {
  let row = 0;
  // Words are moved in from the sides, where they would be cut off.
  const placed = (mark, left, top, anchor) => {
    const wide = wideAs(mark.label, em);
    const before = { start: 0, middle: wide / 2, end: wide }[anchor];
    return mark.label ? words(mark.label, Math.max(before, Math.min(left, across + em / 2 - wide + before)), top, anchor, mark.color) : "";
  };
  return marks.map((mark) => {
    const tall = 1.2 * em * mark.label.split("\n").length;
    if (mark.kind === "label") {
      const [dx, dy, anchor] = { above: [0, -1, "middle"], below: [0, 1, "middle"], left: [-1, 0, "end"], right: [1, 0, "start"] }[mark.side];
      return inside(...mark.at) ? placed(mark, X(mark.at[0]) + 10 * dx, Y(mark.at[1]) + dy * (7 + tall / 2), anchor) : "";
    }
    if (mark.kind === "box") {
      const [left, right] = [mark.left, mark.right].map(([at]) => Math.min(across, Math.max(0, X(at))));
      const [top, foot] = [Y(mark.high[0]), Y(mark.low[0])].sort((a, b) => a - b).map((at) => Math.min(up, Math.max(0, at)));
      if (right - left < wideAs(mark.label, em)) return placed(mark, right + 6, Math.min((top + foot) / 2, up - tall / 2), "start");
      return placed(mark, (left + right) / 2, foot - top < tall ? top - tall / 2 - 3 : (top + foot) / 2, "middle");
    }
    const place = mark.kind === "rule" && (mark.x ? along(x, mark.x[0]) : along(y, mark.y[0]));
    if (place === false || !(place >= 0 && place <= 1)) return "";
    const rule = (d) => `<path d="${d}" stroke="${color(mark.color)}" stroke-dasharray="2 3" stroke-width="1.3"/>`;
    if (mark.y) return rule(`M0,${Y(mark.y[0])}h${across}`) + placed(mark, across - (mark.drag ? 13 : 3), Y(mark.y[0]) + (place > 0.9 ? 0.8 : -0.7) * em, "end");
    const gap = (mark.drag ? 17 : 5) * (place > 0.5 ? -1 : 1); // its handle is at the top, where there is least data
    return rule(`M${X(mark.x[0])},0v${up}`) + placed(mark, X(mark.x[0]) + gap, 2 + em * (0.5 + 1.2 * row++), place > 0.5 ? "end" : "start");
  }).join("");
}

// Labels at the ends of lines, moved apart where they would overlap.
function endLabels({ marks }, { Y, across, up }, em) {
  const labels = marks
    .filter((mark) => mark.direct)
    .map((mark) => ({ mark, text: mark.label.replace(/(.{1,15}|\S+)( |$)/g, "$1\n").trim(), top: Y(mark.y.at(-1)) }))
    .sort((a, b) => a.top - b.top);
  const half = ({ text }) => text.split("\n").length * 0.6 * em + 1;
  labels.reduce((edge, label) => (label.top = Math.max(label.top, edge + half(label))) + half(label), -em);
  labels.reduceRight((edge, label) => (label.top = Math.min(label.top, edge - half(label))) - half(label), up + em / 2);
  return labels.map(({ mark, text, top }) => words(text, across + 7, top, "start", mark.color)).join("");
}

// A handle, large enough for a finger, on each mark that can be dragged. One that a finger holds
// must stay on the page, so they are moved and not made anew.
function grips(holder) {
  const [{ marks, x, y }, { left, top, across, up }] = [holder.chart, holder.frame];
  const old = [...holder.querySelectorAll(".gm-grip")];
  for (const mark of marks.filter((each) => each.drag)) {
    const [right, height] = [mark.x ? along(x, mark.x[0]) : 1, mark.y ? along(y, mark.y[0]) : 1].map((t) => Math.min(1, Math.max(0, t || 0)));
    const grip = old.shift() ?? holder.appendChild(document.createElement("span"));
    Object.assign(grip, { className: `gm-grip gm-${mark.color} gm-grip-${mark.kind}`, title: "Drag me" });
    Object.assign(grip.dataset, { drag: mark.drag, axis: mark.x ? "x" : "y", sign: mark.y?.[0] < 0 && !mark.x ? -1 : 1 });
    grip.style.cssText = `left:${left + right * across}px;top:${top + (1 - height) * up}px;--gm-up:${up}px`;
  }
  for (const grip of old) grip.remove();
}

// The style sheet decides whether there is room for direct labels.
export function roomIn(holder) {
  const style = getComputedStyle(holder);
  return { width: holder.clientWidth, height: holder.clientHeight, em: parseFloat(style.fontSize), direct: Boolean(style.getPropertyValue("--gm-direct")) };
}

function axes({ x, y }, { X, Y, left, across, up }, em, wide) {
  const [xTicks, yTicks] = [[...ticks(x, across, wide)], [...ticks(y, up, () => 1.4 * em)]];
  return [
    `<path d="${yTicks.map(([at]) => `M0,${Y(at)}h${across}`).join("")}" stroke="${color("line")}"/>`,
    `<path d="M0,${up}h${across}" stroke="${color("soft")}"/>`,
    ...xTicks.map(([at, label]) => words(label, X(at), up + em, "middle")),
    ...yTicks.map(([at, label]) => words(label, -6, Y(at), "end")),
    words(x.label, Math.min(across / 2, across - wideAs(x.label, em) * 0.42), up + 2.3 * em, "middle"),
    words(y.label, -left, -1.35 * em, "start"),
  ].join("");
}

// `tween` is the seconds that marks which can grow take over it.
export function drawChart(holder, room, chart, tween = 0) {
  const { width, height, em } = room;
  const { x, y } = chart;
  const direct = room.direct && chart.marks.some((mark) => mark.direct);
  if (!width || !height || (holder.chart === chart && holder.drawnIn === JSON.stringify(room))) return;
  const wide = (label) => wideAs(label, em) + (label.endsWith("%") ? 1 : 0.7) * em;
  const [lastAt, lastLabel] = x.ticks.at(-1) ?? [x.low, ""];
  const overhang = wide(lastLabel) / 2 - (1 - along(x, lastAt)) * width * 0.7;
  const [left, top] = [Math.max(2.2 * em, ...y.ticks.map(([, label]) => wide(label))), 2.1 * em];
  const [across, up] = [width - left - (direct ? 9.8 * em : Math.max(0.9 * em, overhang)), height - top - 3 * em];
  // A log axis has no place for zero, so such values are drawn beyond its end.
  const share = (axis, value) => along(axis, axis.log ? Math.max(value, axis.low / 10) : value);
  const [X, Y] = [(at) => Math.round(10 * across * share(x, at)) / 10, (at) => Math.round(10 * up * (1 - share(y, at))) / 10];
  const inside = (a, b) => [along(x, a), along(y, b)].every((t) => t > -1e-4 && t < 1 + 1e-4);
  const frame = { left, top, across, up, X, Y, inside, floor: Y(y.log ? y.low : 0) };

  // The frame cuts off all but the dots, which lie on top.
  const drawn = (dots) => chart.marks.filter((mark) => (mark.kind === "points") === dots).map((mark) => shape(mark, frame)).join("");
  const layers = `<svg width="${across}" height="${up}">${drawn(false)}</svg>${drawn(true)}`;
  const growing = tween ? ` class="gm-tween" style="--gm-tween:${tween}s"` : "";
  const written = annotations(chart, frame, em) + (direct ? endLabels(chart, frame, em) : "");
  const svg = `<svg viewBox="${-left} ${-top} ${width} ${height}" font-size="${em}" aria-hidden="true"><g>${axes(chart, frame, em, wide)}</g><g${growing}>${layers}</g><g>${written}</g></svg>`;
  // Setting text is the slow part, so what has not changed is left alone. A mark grows only when it is new.
  if (!holder.chart) holder.innerHTML = svg;
  else {
    if (tween) holder.firstElementChild.children[1].replaceChildren();
    morphdom(holder.firstElementChild, svg, { onBeforeElUpdated: (old, fresh) => !old.isEqualNode(fresh) });
  }
  Object.assign(holder, { chart, frame, drawnIn: JSON.stringify(room) });
  holder.querySelector(".gm-reading")?.remove();
  grips(holder);
}
