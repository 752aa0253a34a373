// Typing the two teams.

import { button, h, part } from "../dom.js";
import { ask, view } from "../link.js";
import { LONGEST_NAME, nameInput } from "../setup.js";
import { TABOO, language, t } from "../words.js";

const FEWEST_IN_A_TEAM = 2;
const usualName = (words, seat) => words[`team.${seat}`];

// Until a group has typed anything, the teams' names and the cards follow the page's language.
export function suitTheLanguage({ teams, languages, cards }) {
  const isUsual = ({ name, players }, seat) =>
    !players.some(Boolean) && Object.values(TABOO).some((words) => usualName(words, seat) === name);
  if (!teams.every(isUsual) || teams[0].name === t("team.0")) return null;
  const named = teams.map((team, seat) => ({ ...team, name: t(`team.${seat}`) }));
  const follows = cards !== "own" && languages.includes(language);
  return ask("table", { teams: named, ...(follows && { language }) });
}

export function teamList() {
  const inputs = () => [...element.querySelectorAll("input")];
  const typed = () =>
    [...element.children].map((column) => {
      const [name, ...players] = [...column.querySelectorAll("input")].map(({ value }) => value);
      return { name, players };
    });
  const save = () => ask("table", { teams: typed() });
  function resize(seat, change) {
    const teams = typed();
    teams[seat].players = change(teams[seat].players);
    return ask("table", { teams });
  }

  function column({ name, players }, seat) {
    const label = t("team.name", { n: seat + 1 });
    const title = { value: name, oninput: save, maxLength: LONGEST_NAME, "aria-label": label };
    const line = (player, place) => {
      const input = nameInput(player, place, save);
      const remove = () => resize(seat, (names) => names.toSpliced(place, 1));
      input.className = "name";
      return h(
        ".row",
        {},
        input,
        players.length > FEWEST_IN_A_TEAM &&
          button("×", remove, ".quiet", { "aria-label": t("remove") }),
      );
    };
    const add = async () => {
      await resize(seat, (names) => [...names, ""]);
      [...element.children[seat].querySelectorAll("input")].at(-1).focus();
    };
    return h(
      `.stack.team.player-${seat}`,
      {},
      h("input.title", { ...title, placeholder: label }),
      players.map(line),
      players.length < view.table.most_in_a_team && button(`+ ${t("player.add")}`, add),
    );
  }

  // What was typed stays as it is, until a team's size changes or it is drawn `afresh`.
  const element = part(".names", () => view.table.teams.map(column));
  let drawings = 0;
  element.update = () => element.show(drawings, ...view.table.teams.map((x) => x.players.length));
  element.afresh = () => (drawings++, view.table && element.update());
  element.onkeydown = ({ key, target }) => {
    if (key !== "Enter" || !target.matches("input")) return;
    const later = inputs().slice(inputs().indexOf(target) + 1);
    later.find((input) => input.matches(".name"))?.focus();
  };
  return element;
}
