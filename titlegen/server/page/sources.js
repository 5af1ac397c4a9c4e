// Where in a text a title's words stand.

const WORD = /[\p{L}\p{N}]+(?:[-'’][\p{L}\p{N}]+)*/gu;
const SMALL_WORDS = new Set("a an and as at by for from in into of on or same the thereof to with".split(" "));

const fold = (word) => word.normalize("NFKC").toLowerCase().replaceAll("’", "'");

/** The words that say what a title is about. */
export const keyWords = (title) => (title.match(WORD) ?? []).filter((word) => !SMALL_WORDS.has(fold(word)));

/** The stretches of `text` that the title repeats, as [start, end], and its key words in them. */
export function findTitle(title, text) {
  const words = (title.match(WORD) ?? []).map(fold);
  const pairs = new Set(words.slice(1).map((word, place) => `${words[place]} ${word}`));
  const wanted = new Set(keyWords(title).map(fold));
  const spans = [];
  const met = new Set();
  let previous = "";
  let isJoined = false; // Whether the title's own words lead from the last span to here.
  for (const match of text.matchAll(WORD)) {
    const word = fold(match[0]);
    isJoined &&= pairs.has(`${previous} ${word}`);
    if (wanted.has(word)) {
      spans.push([isJoined ? spans.pop()[0] : match.index, match.index + match[0].length]);
      met.add(word);
      isJoined = true;
    }
    previous = word;
  }
  return { spans, has: (word) => met.has(fold(word)) };
}
