// Choosing the cards: a side of the deck that comes with the referee, a file, or printed ones.

import { button, h, part } from "../dom.js";
import { ask, post } from "../link.js";
import { labelled } from "../parts/choices.js";
import { noteWords } from "../parts/refusals.js";
import { language, t } from "../words.js";

const CARDS = ["purple", "green", "own", "printed"];
const LARGEST_FILE_BYTES = 10e6;

function languageName(code) {
  try {
    return new Intl.DisplayNames(language, { type: "language" }).of(code);
  } catch {
    return code;
  }
}

function ownDeck(deck) {
  const sample = ({ target, forbidden }) =>
    h("li", {}, h("b", {}, target), ` ${forbidden.join(", ")}`);
  return [
    h("p", {}, `${deck.name}: ${t("cards", { n: deck.count })}`),
    h("ul.samples", {}, deck.preview.map(sample)),
    deck.notes.length > 0 &&
      h(
        ".problem.warnings",
        {},
        deck.notes.map((note) => h("p", {}, noteWords(note).replace(/^./, (c) => c.toUpperCase()))),
      ),
  ];
}

export function deckChooser() {
  const problem = h("p.problem");
  async function upload() {
    const [file] = picker.files;
    if (!file) return;
    const enough = () => file.slice(0, LARGEST_FILE_BYTES + 1); // for the referee to refuse it
    problem.textContent = (await post("deck", enough, { name: file.name })) ?? "";
    picker.value = "";
  }
  const picker = h("input", { type: "file", hidden: true, onchange: upload });
  function choose(cards) {
    problem.textContent = "";
    ask("table", { cards });
  }
  const choices = part(".stack", (cards, chosen, languages, deck) => [
    h(
      ".choices",
      {},
      CARDS.map((each) =>
        button(t(`cards.${each}`), () => choose(each), "", { "aria-pressed": each === cards }),
      ),
    ),
    labelled(
      t("cards.language"),
      languages.map((code) => [code, languageName(code)]),
      chosen,
      (code) => ask("table", { language: code }),
    ),
    cards !== "own" && cards !== "printed" && h("p.small", {}, t("cards.shipped.how")),
    cards === "printed" && h("p.small", {}, t("cards.printed.how")),
    cards === "own" && [
      deck ? ownDeck(deck) : h("p.small", {}, t("cards.own.how")),
      button(t(deck ? "cards.other_file" : "cards.file"), () => picker.click()),
    ],
  ]);
  const element = h("", {}, choices, picker, problem);
  element.show = ({ cards, language, languages, own_deck }) =>
    choices.show(cards, language, languages, own_deck);
  return element;
}
