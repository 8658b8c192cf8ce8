// A word as search knows it, whatever its form and spelling, in English and in Hindi.
import { inDigits } from "./answers.js";

// Each pattern, in order, and what takes its place.
const SPELLINGS = [
  [/[\u093c\u200c\u200d]/g, ""], // a nukta, and the joiners
  [/\u0901|[ङञणनम]\u094d(?=[क-भश-ह])/g, "\u0902"], // every way to write a nasal
  [/ये/g, "ए"], // verbatim
  [/यी|ई/g, "इ"], // verbatim
  [/\u0940/g, "\u093f"], // long and short i
  [/\u0942/g, "\u0941"], // long and short u
];
const ENDINGS = [
  /(?<=..)(?:\u093fय[\u093e\u094b]\u0902|\u093e?[एओ]\u0902|[\u0947\u094b]\u0902|[आए\u093e\u093f\u0947\u094b])$/,
  /(?<=[a-z]{2}[^s])s$/,
  /(?<=[a-z]{4})(?:ing|ion|ed|er|or|e)$/,
  /(?<=[a-z]{3})[iy]$/,
];

export const wordsOf = (text) => text.normalize("NFC").toLowerCase().match(/[\p{L}\p{M}\p{N}_]+/gu) ?? [];
export const spelt = (word) => SPELLINGS.reduce((text, [pattern, other]) => text.replace(pattern, other), inDigits(word));

const stems = new Map();

export function stem(word) {
  if (!stems.has(word)) stems.set(word, ENDINGS.reduce((text, ending) => text.replace(ending, ""), spelt(word)));
  return stems.get(word);
}
