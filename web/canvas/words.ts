/** Cuts text at the places where a line may end. */

const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Bopomofo}\u3000-\u303f\u30fb\u30fc\uff01-\uff9f]`;
/** Outside the raw strings, so that the build can write them in ASCII. */
const TRAILING = "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶㇰ-ㇿｧ-ｯๅຯฯ";
/** Not closing punctuation, a mark or a joiner, nor a small kana or a sign that lengthens a sound. */
const STARTS_LINE = String.raw`(?![\p{Lm}${TRAILING}])[\p{L}\p{N}\p{Ps}\p{Pi}\p{Sc}\p{Extended_Pictographic}]`;
/** These belong with what follows, as a number does with its unit. */
const HOLDS_NEXT = String.raw`[\p{Ps}\p{Pi}\p{Sc}\p{Nd}\p{Cf}\u00a0\u202f"'#@]`;

const BREAK = new RegExp(
  [
    String.raw`(?<= )(?! )`,
    String.raw`(?<=\u200b)`,
    String.raw`(?<=\p{L}{3}[-\u2010\u2013\u2014/])(?=\p{L}{3})`,
    String.raw`(?<!${HOLDS_NEXT})(?=${STARTS_LINE})(?:(?<=${UNSPACED}\p{M}*)|(?=${UNSPACED}))`,
  ].join("|"),
  "u",
);

/** These are written without spaces, but break only between words, which takes a dictionary. */
const NEEDS_DICTIONARY = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const MAY_START = new RegExp(`^${STARTS_LINE}`, "u");
const MAY_NOT_END = new RegExp(`${HOLDS_NEXT}$`, "u");

function lookUpWords(text: string): string[] {
  // Firefox has had it only since 125.
  if (!NEEDS_DICTIONARY.test(text) || !("Segmenter" in Intl)) return [text];
  const words: string[] = [];
  // eslint-disable-next-line baseline-js/use-baseline -- A browser that lacks it has left above.
  for (const { segment } of new Intl.Segmenter("th", { granularity: "word" }).segment(text)) {
    const last = words.at(-1);
    if (!last || (MAY_START.test(segment) && !MAY_NOT_END.test(last))) words.push(segment);
    else words[words.length - 1] += segment;
  }
  return words;
}

/** Each keeps the spaces that follow it. */
export function wordsOf(text: string): string[] {
  return text.split(BREAK).flatMap(lookUpWords);
}
