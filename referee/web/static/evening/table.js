// Words the evening's figures: who leads in each, and a row for each person.

import { h } from "../dom.js";
import { GAMES } from "../games.js";
import { listed, number, t } from "../words.js";

const TITLES = ["wins", "hands", "speaking"];
const HUNDREDTHS = 100;

const anyoneHas = (people, title) => people.some((person) => person[title]);
const small = (text) => text && h("span.small", {}, text);

export function honours({ people }) {
  const tiles = TITLES.map((title) => {
    const names = people.filter((person) => person[title]?.place === 1).map(({ name }) => name);
    const best = t(`evening.best.${title}`);
    const label = names.length > 1 ? t("evening.shared", { title: best }) : best;
    return names.length > 0 && h("p", {}, small(label), h("b", {}, listed(names)));
  });
  return h(".honours", {}, tiles);
}

function placeOf({ place, is_shared }) {
  const words = t(is_shared ? "evening.place.shared" : "evening.place", { place });
  return place !== null && h(place === 1 ? "span.place.first" : "span.place", {}, words);
}

function wins({ wins: own }) {
  const each = Object.entries(own.by_game).filter(([, count]) => count > 0);
  const lines = each.map(([game, count]) => small(`${GAMES[game]?.name ?? game}: ${count}`));
  return [h("b", {}, own.total), placeOf(own), lines];
}

function hands({ hands: own }) {
  if (!own) return "–";
  const count = small(t("evening.slaps", { n: own.slaps }));
  if (own.margin === null) return [t("evening.too_few"), count];
  const margin = number(Math.ceil(own.margin * HUNDREDTHS) / HUNDREDTHS, 2);
  const figure = h("b", {}, `${number(own.usual, 2)}\u00a0s`);
  return [figure, placeOf(own), small(`±\u00a0${margin}\u00a0s`), count];
}

function speaking({ speaking: own }) {
  if (!own) return "–";
  const counts = [t("evening.turns", { n: own.turns }), t("evening.buzzes", { n: own.buzzes })];
  return [h("b", {}, number(own.per_turn, 1)), placeOf(own), small(counts.join(", "))];
}

export function peopleTable({ people }) {
  const columns = [
    ["wins", wins],
    ["played", ({ played }) => h("b", {}, played)],
    anyoneHas(people, "hands") && ["hands", hands],
    anyoneHas(people, "speaking") && ["speaking", speaking],
  ]
    .filter(Boolean)
    .map(([title, draw]) => [t(`evening.${title}`), draw]);
  const heads = columns.map(([label]) => h("th", { scope: "col" }, label));
  const rows = people.map((person) => {
    const cells = columns.map(([label, draw]) => h("td", { "data-label": label }, draw(person)));
    return h("tr", {}, h("th", { scope: "row" }, person.name), cells);
  });
  return h("table", {}, h("thead", {}, h("tr", {}, h("td"), heads)), h("tbody", {}, rows));
}

export function notes({ people, least_slaps }) {
  const explained = ["hands", "speaking"].filter((title) => anyoneHas(people, title));
  const texts = explained.map((title) => t(`evening.${title}.how`, { least: least_slaps }));
  return [...texts, t("evening.afresh")].map((text) => h("p.small", {}, text));
}
