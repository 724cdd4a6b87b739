// Searching within a page. Names are folded as on the server, by `searcher` in players/rules/names.py.
"use strict";

// Each letter that is more than a Latin one with an accent, followed by its spelling.
const SPELLINGS = new Map(`
  ßss æae ðd øo þth đd ħh ıi ĳij ĸq ŀl łl ŉn ŋng œoe ŧt ſs əe ƒf αa βv γg δd εe ζz ηi θth ιi κk λl μm νn ξx οo πp
  ρr ςs σs τt υy φf χch ψps ωo аa бb вv гg дd еe жzh зz иi йy кk лl мm нn оo пp рr сs тt уu фf хkh цts чch шsh
  щshch ъ ыy ь эe юyu яya ђdj єie ѕdz іi јj љlj њnj ћc џdzh ґg
`.trim().split(/\s+/).map((pair) => [pair[0], pair.slice(1)]));

/** Müller, Mueller and Muller are one word. Alphabets that are not in the table stay as they are. */
function searchWords(text) {
  const spell = (letters) => letters.replace(/[^ -~]/g, (letter) => SPELLINGS.get(letter) ?? letter);
  const plain = spell(spell(text.normalize("NFC").toLowerCase()).normalize("NFD").replace(/\p{M}|['‘’]/gu, ""));
  return plain.replace(/a+e*/g, "a").replace(/([ou])e+/g, "$1").match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** The test of whether some elements hold each word of the query. `data-words` spells a name of another alphabet. */
function searcher(query) {
  const wanted = searchWords(query);
  const textOf = (node) => node.nodeValue ?? [node.dataset.words ?? "", ...[...node.childNodes].map(textOf)].join(" ");
  if (!wanted.length) return () => !query.trim();
  return (...elements) => {
    const found = searchWords(elements.map(textOf).join(" ")).join(" ");
    return wanted.every((word) => found.includes(word));
  };
}

// <input type="search" data-filter="#list tbody tr"> hides the rows that lack one of the typed words.
// `data-filter-by` narrows the search to one cell.
function filterRows(input) {
  const { filter, filterBy } = input.dataset;
  const [rows, finds] = [[...document.querySelectorAll(filter)], searcher(input.value)];
  for (const row of rows) row.hidden = !finds(filterBy ? row.querySelector(filterBy) : row);
  document.getElementById("no-match")?.remove();
  if (!rows.length || rows.some((row) => !row.hidden)) return;
  const notice = document.getElementById("no-match-notice").content.firstElementChild.cloneNode(true);
  rows[0].closest("table, ul, ol").after(Object.assign(notice, { id: "no-match" }));
}
document.addEventListener("input", ({ target }) => target.dataset.filter && filterRows(target));
