// Typing the two teams.

import { h } from "../dom.js";
import { GAMES } from "../games.js";
import { ask, view } from "../link.js";
import { LONGEST_NAME, nameRows, namesPart } from "../parts/names.js";
import { language, t } from "../words.js";

const TABOO = GAMES.taboo.words;
const usualName = (words, seat) => words[`team.${seat}`];

// Until a group has typed anything, the teams' names and the cards follow the page's language.
// Names that `areCarried` from the other game were not typed here.
export function suitTheLanguage({ teams, languages, cards }, areCarried = false) {
  const isUsual = ({ name, players }, seat) =>
    (areCarried || !players.some(Boolean)) &&
    Object.values(TABOO).some((words) => usualName(words, seat) === name);
  if (!teams.every(isUsual) || teams[0].name === t("team.0")) return null;
  const named = teams.map((team, seat) => ({ ...team, name: t(`team.${seat}`) }));
  const follows = cards !== "own" && languages.includes(language);
  return ask("table", { teams: named, ...(follows && { language }) });
}

export function teamList() {
  const typed = () =>
    [...element.children].map((column) => {
      const [name, ...players] = [...column.querySelectorAll("input")].map(({ value }) => value);
      return { name, players };
    });
  const save = () => element.awaiting(ask("table", { teams: typed() }));

  function column({ name, players }, seat) {
    const label = t("team.name", { n: seat + 1 });
    const title = { value: name, oninput: save, maxLength: LONGEST_NAME, "aria-label": label };
    const change = (players) =>
      ask("table", { teams: typed().with(seat, { ...typed()[seat], players }) });
    return h(
      `.stack.team.player-${seat}`,
      {},
      h("input.title", { ...title, placeholder: label }),
      nameRows(players, view.table.most_in_a_team, () => element.children[seat], change),
    );
  }

  // What was typed stays as it is, until a team's size changes or it is drawn `afresh`.
  const element = namesPart(() => view.table.teams.map(column));
  let drawings = 0;
  element.update = () => element.show(drawings, ...view.table.teams.map((x) => x.players.length));
  element.afresh = () => (drawings++, view.table && element.update());
  return element;
}
