// A tap on a chart reads off the marks that their author named as data. All else is scenery.
import { along } from "./chart.js";
import { shares } from "./touch.js";

const least = (items, measure) => items.reduce((best, item) => (measure(item) < measure(best) ? item : best));
const gap = (axis, value, share) => Math.abs(along(axis, value) - share) || 0;

// A value as the card's data shows it.
function written(axis, value) {
  if (axis.names) return least(axis.ticks, ([at]) => Math.abs(at - value))[1].replace(/\s+/g, " ");
  const number = value * (axis.percent ? 100 : 1);
  const digits = Math.abs(number) < 1000 ? { maximumSignificantDigits: 4 } : { maximumFractionDigits: 0 };
  const text = number.toLocaleString(document.documentElement.lang, digits).replace("-", "−");
  return text + (/^\p{L}/u.test(axis.unit) ? " " : "") + axis.unit;
}

// Each series with its places along the axis that is read, and its value or range at each.
function seriesOf({ marks, y }) {
  return marks.flatMap((mark) => {
    const { name, kind } = mark;
    if (!name || kind === "label" || kind === "rule") return [];
    if (y.names && kind === "box") return [{ name, at: [(mark.low[0] + mark.high[0]) / 2], values: [mark.left, mark.right] }];
    if (y.names) return mark.y ? [{ name, at: mark.y, values: [mark.x] }] : [];
    if (mark.ys) return mark.ys.map((ys, i) => ({ name: `${name} ${mark.numbers[i]}`, at: mark.x, values: [ys], inCrowd: true }));
    return [{ name, at: mark.x, values: mark.y ? [mark.y] : [mark.low, mark.high], holds: kind === "step" }];
  });
}

// The place that a pointer picks, and a line of text for it and for each value there.
function readingAt(chart, [across, up]) {
  const [key, other] = chart.y.names ? [chart.y, chart.x] : [chart.x, chart.y];
  const [share, otherShare] = chart.y.names ? [up, across] : [across, up];
  const series = seriesOf(chart).filter(({ at }) => at.length);
  const places = series.flatMap(({ at }) => at).filter((at) => gap(key, at, 0.5) < 0.501);
  if (!places.length) return undefined;
  const place = least(places, (at) => gap(key, at, share));
  const found = series.flatMap((one) => {
    if (one.holds) {
      const index = one.at.findLastIndex((at) => at <= place);
      return index < 0 ? [] : [{ ...one, value: [one.values[0][index]] }];
    }
    const isHere = (at) => (key.names ? written(key, at) === written(key, place) : gap(key, at, along(key, place)) < 1e-4);
    const here = [...one.at.keys()].filter((index) => isHere(one.at[index]));
    return here.map((index) => ({ ...one, value: one.values.map((values) => values[index]) }));
  });
  // Of a crowd, only the player nearest to the pointer is read.
  const crowd = found.filter(({ inCrowd }) => inCrowd);
  const nearest = crowd.length && least(crowd, ({ value }) => gap(other, value[0], otherShare));
  const lines = found
    .filter((one) => !one.inCrowd || one === nearest)
    .map(({ name, value }) => {
      const [low, high] = value.map((end) => written(other, end));
      return `${name}: ${high === undefined ? low : `${low} to ${high}`}`;
    });
  const heading = key.name ? `${key.name}: ${written(key, place)}` : written(key, place);
  return { across: chart.y.names ? across : along(key, place), lines: [...new Set([heading, ...lines])].slice(0, 8) };
}

function readOff(holder, event) {
  const { chart, frame } = holder;
  const pointer = shares(holder, event);
  const read = Math.abs(pointer[0] - 0.5) < 0.55 && readingAt(chart, pointer);
  if (!read) return;
  const reading = Object.assign(document.createElement("div"), { className: `gm-reading${read.across > 0.5 ? " gm-late" : ""}` });
  reading.style.cssText = `left:${frame.left + read.across * frame.across}px;top:${frame.top}px;height:${frame.up}px`;
  reading.append(Object.assign(document.createElement("span"), { textContent: read.lines.join("\n") }));
  holder.append(reading);
}

export function addReading(parts) {
  const clear = () => parts.querySelector(".gm-reading")?.remove();
  for (const type of ["pointermove", "pointerdown"]) {
    parts.addEventListener(type, (event) => {
      clear();
      const holder = event.target.closest(".gm-plot");
      if (holder?.chart && !event.target.closest(".gm-grip, .gm-guessing")) readOff(holder, event);
    });
  }
  // A finger hides what it points at, so its reading stays until the next touch.
  parts.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && clear());
  parts.addEventListener("pointercancel", clear);
}
