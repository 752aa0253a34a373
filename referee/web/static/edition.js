// Making an edition: its chant with a card for each word, and special cards with their gestures.

import { button, h, select } from "./dom.js";
import { ask, send, view } from "./link.js";
import { isSure } from "./parts/asking.js";
import { cancelButton, lastRow, wideDialog } from "./parts/dialogs.js";
import { removeButton } from "./parts/names.js";
import { language, t } from "./words.js";

const [FEWEST_WORDS, MOST_WORDS, LONGEST_WORD] = [2, 12, 30];
const CHANT_LANGUAGES = ["en", "pt", "de", "es", "fr", "it", "nl", "vi"];

function field(row, key, label, value = row[key]) {
  const oninput = ({ target }) => (row[key] = target.value);
  const words = { placeholder: label, "aria-label": label };
  return h("input", { value, oninput, maxLength: LONGEST_WORD, autocomplete: "off", ...words });
}

function rowList(rows, fields, fresh, addLabel, fewest, most) {
  const list = h(".stack");
  function draw() {
    const remove = (place) => () => (rows.splice(place, 1), draw());
    const lines = rows.map((row, place) =>
      h(".row", {}, fields(row), rows.length > fewest && removeButton(remove(place))),
    );
    const add = button(`+ ${addLabel}`, () => (rows.push(fresh()), draw()));
    list.replaceChildren(...lines, ...(rows.length < most ? [add] : []));
  }
  draw();
  return list;
}

// It starts from the edition that is chosen.
export function openEdition() {
  const { deck, gestures } = view;
  const about = { name: deck.is_own ? deck.name : "", language: deck.language };
  const words = deck.chant.map((word, place) => {
    return { word, card: deck.cards[place] === word ? "" : deck.cards[place] };
  });
  const specials = Object.entries(deck.extra_specials).map(([card, gesture]) => ({
    card,
    gesture,
  }));
  const choices = gestures.names.map((name) => [name, t(`gesture.${name}`)]);
  const tongues = new Intl.DisplayNames(language, { type: "language" });
  const codes = [...new Set([...CHANT_LANGUAGES, about.language.slice(0, 2)])];
  const problem = h("p.problem");

  async function save() {
    const hasTwins = new Set(specials.map(({ card }) => card)).size < specials.length;
    const refusal = hasTwins
      ? t("refusal.edition_cards")
      : await send("save_edition", {
          ...about,
          chant: words.map(({ word }) => word),
          cards: words.map(({ word, card }) => card.trim() || word),
          specials: Object.fromEntries(specials.map(({ card, gesture }) => [card, gesture])),
        });
    problem.textContent = refusal ?? "";
    if (!refusal) box.close();
  }

  const remove = async () =>
    (await isSure(t("edition.delete.sure"))) &&
    ask("delete_edition", { name: deck.name }).then(() => box.close());
  const chant = rowList(
    words,
    (row) => [field(row, "word", t("edition.word")), field(row, "card", t("edition.card"))],
    () => ({ word: "", card: "" }),
    t("edition.word"),
    FEWEST_WORDS,
    MOST_WORDS,
  );
  const extras = rowList(
    specials,
    (row) => [
      field(row, "card", t("edition.special")),
      select(t("edition.gesture"), choices, row.gesture, (name) => (row.gesture = name)),
    ],
    () => ({ card: "", gesture: choices[0][0] }),
    t("edition.special"),
    0,
    MOST_WORDS,
  );
  const tongue = select(
    t("edition.language"),
    codes.map((code) => [code, /^[a-z]{2}$/.test(code) ? tongues.of(code) : code]),
    about.language.slice(0, 2),
    (code) => (about.language = code),
  );
  const box = wideDialog(
    t("edition"),
    h(".row", {}, field(about, "name", t("edition.name")), tongue),
    h(
      ".edition",
      {},
      h(".stack", {}, h("p.small", {}, t("edition.chant.how")), chant),
      h(".stack", {}, h("p.small", {}, t("edition.specials.how")), extras),
    ),
    problem,
    lastRow(
      deck.is_own && button(t("delete"), remove, ".quiet"),
      cancelButton(),
      button(t("save"), save, ".main"),
    ),
  );
}
