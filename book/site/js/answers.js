// Reads a typed answer as Question.check does, by the grammar and the endings that it supplies.
const DIGIT = /\p{Nd}/u;

// The digits of every script come in runs of ten, from 0.
function ascii(digit) {
  let before = 0;
  while (DIGIT.test(String.fromCodePoint(digit.codePointAt(0) - before - 1))) before++;
  return before % 10;
}

// The number in a box, whatever script its digits are in. Python has the last word on it.
export const inDigits = (typed) => typed.replace(/\p{Nd}/gu, ascii);
export const numberIn = (typed) => parseFloat(inDigits(typed).replace(/^\s*([₹$€£]|rs\.?)|,/gi, "").replace("−", "-"));

function plain(typed, { unseen, alike }) {
  const seen = typed.replace(new RegExp(`[${unseen}]`, "gu"), "");
  const apart = seen.replace(/[⁺⁻²³¹⁰⁴-⁹]+/g, "^$&").replace(/[¼-¾⅐-⅞]/g, " $&");
  const signs = [...apart.normalize("NFKC").toLowerCase()].map((c) => (DIGIT.test(c) ? ascii(c) : (alike[c] ?? c)));
  return signs.join("").trim().replace(/\s+/g, " ");
}

function read(text, grammar) {
  const { form, numeral, power, powerOfFraction, scales } = grammar;
  const value = (part) => {
    const [, base, exponent] = part.match(new RegExp(power)) ?? [];
    if (base) return value(base) ** exponent;
    const [whole, units, decimals, tens, scale] = part.trim().replace(/^\+/, "").match(new RegExp(numeral)) ?? [];
    if (!(units || decimals || whole?.startsWith("10"))) return Number.NaN;
    return Number(`${units.replace(/\D/g, "") || (decimals ? 0 : 1)}.${decimals || 0}e${tens ?? 0}`) * (scales[scale] ?? 1) / (scale === "%" ? 100 : 1);
  };
  const [, fromOne, base, exponent] = text.trim().match(new RegExp(powerOfFraction)) ?? [];
  if (base) return fromOne ? 1 - read(base, grammar) ** exponent : read(base, grammar) ** exponent;
  const [, before, sign, top = "", after] = text.trim().match(new RegExp(form)) ?? [];
  return before && after ? Number.NaN : ((sign === "-" ? -1 : 1) * value(top)) / value(before ?? after ?? "1");
}

// Gives whether the answer is right, and the reply.
export function check(typed, { grammar, tidyings, endings, ranges, unreadable, wrong }) {
  let text = plain(typed, grammar);
  for (const [pattern, replacement] of tidyings) {
    text = text.replace(new RegExp(pattern), replacement);
    const value = endings
      .filter(([ending]) => text.endsWith(ending))
      .map(([ending, scale]) => scale * read(text.slice(0, text.length - ending.length), grammar))
      .find(Number.isFinite);
    if (value !== undefined) return ranges.find(([low, high]) => low <= value && value <= high)?.slice(2, 4) ?? [false, wrong];
  }
  return [false, unreadable];
}
