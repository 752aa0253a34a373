// The table's last word on a call, and what can be made of it: an export, or a test.

import { button, h, part } from "../dom.js";
import { gameOf } from "../games.js";
import { t } from "../words.js";
import { attempt, request } from "./api.js";
import { outcomeWords, rulingWords } from "./sentences.js";

const KEPT_MS = 60_000; // until the browser has saved a download

// `changed` gets the recording's calls and counts after a verdict.
export function verdictPanel(api, changed) {
  const [problem, news] = [h("p.problem", { role: "alert" }), h("p.news", { role: "status" })];
  let call, account;

  async function busy(words, work) {
    const own = call;
    news.textContent = words;
    const result = await attempt(problem, work);
    if (call.number === own.number) news.textContent = result ?? "";
  }

  const give = (verdict, focus) =>
    busy("…", async () => {
      const before = account.counts ?? (await api.get("calls")).counts;
      const next = await api.post("verdict", { call: call.number }, verdict);
      changed(next);
      choices.querySelector(`[data-choice="${focus}"]`)?.focus({ preventScroll: true });
      const moves = next.counts
        .map(([name, count], seat) => [name, before[seat]?.[1], count])
        .filter(([, was, is]) => was !== is)
        .map(([name, was, is]) => `${name} ${was} → ${is}`);
      return moves.length ? moves.join(", ") : t("replay.unchanged");
    });

  const download = (format) =>
    busy(t("replay.exporting"), async () => {
      const address = api.address(`export.${format}`, { call: call.number });
      const name = `slap-${call.slap}.${format}`;
      const href = URL.createObjectURL(await (await request(address)).blob());
      h("a", { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
    });

  const cut = () =>
    busy(t("replay.cutting"), async () => {
      const test = await api.post("test", { call: call.number });
      return `${t(test.passes ? "replay.cut.passes" : "replay.cut.fails")} ${t("replay.cut.done", test)}`;
    });

  const choices = part(".stack", (call, names) => {
    const choice = (label, verdict, id, isSo, classes = "") =>
      button(label, () => give(verdict, id), classes, { "data-choice": id, "aria-pressed": isSo });
    const chips = names.map((name, seat) =>
      choice(name, { name }, seat, name === call.stands && !call.is_win, `.chip.player-${seat}`),
    );
    const { replay } = gameOf(call.game);
    const claimants = call.ruling ? replay.claimants(call.ruling) : [];
    const wins = claimants.map((name) =>
      choice(
        t("wins", { name }),
        { name, wins: true },
        `wins-${names.indexOf(name)}`,
        call.is_win && name === call.stands,
      ),
    );
    const isOwn =
      call.kind !== "table" &&
      call.ruling &&
      call.ruling.type !== "unsure" &&
      call.ruling.reason !== "table";
    const isNobodys = call.stands === null && (call.called !== null || call.has_verdict);
    const outcome = outcomeWords(call);
    const isAgreed = call.has_verdict && call.called !== null && !call.is_overruled;
    const canCut = call.has_verdict || outcome;
    return [
      h("p.small", {}, t("replay.first_call", { call: rulingWords(call) })),
      h("h3", {}, replay.question()),
      h(
        ".choices",
        {},
        chips,
        choice(t("replay.nobody"), { name: null }, "nobody", isNobodys),
        wins,
      ),
      isOwn && choice(t("replay.right"), { right: true }, "right", isAgreed),
      h(
        ".choices",
        {},
        call.slap &&
          ["png", "mp4"].map((format) =>
            button(t(`replay.export.${format}`), () => download(format)),
          ),
        button(t("replay.cut"), cut, "", { disabled: !canCut, title: t("replay.cut.how") }),
      ),
      // What a verdict changes comes last, so that no button moves.
      h(".told", {}, outcome && h("p.outcome", {}, outcome), news, problem),
    ];
  });

  const element = h("section.verdict-panel", {}, choices);
  element.show = (next, nextAccount) => {
    if (next.number !== call?.number) news.textContent = problem.textContent = "";
    [call, account] = [next, nextAccount];
    choices.show(call, call.players ?? account.teams);
  };
  return element;
}
