// The dialog "Use a phone". Opening it asks the referee to open the home network.

import { button, h, part } from "../dom.js";
import { post, send, view, watch } from "../link.js";
import { labelled } from "../parts/choices.js";
import { closeButton, lastRow, watchWhileOpen, wideDialog } from "../parts/dialogs.js";
import { t } from "../words.js";
import { phoneList, useOptions } from "./list.js";
import { placingGuide } from "./placing.js";
import { scanningGuide } from "./scanning.js";
import { obviousUse, offeredUses, settingsFor } from "./uses.js";

const LATE_SCAN_MS = 180_000;
let stopAwaiting;

// It also shows, on every screen, that the home network is open.
export function phoneButton() {
  const label = part("span", (title, open) => [title, open && h("span.network-open", {}, open)]);
  const element = button(label, openPhoneDialog);
  element.show = ({ pairing }) =>
    label.show(t("pairing.title"), pairing?.is_open && t("pairing.is_open"));
  return element;
}

// People close the dialog while the phone still shows its warning, so this outlasts the dialog.
function awaitScans(box, scanned) {
  stopAwaiting?.();
  const known = new Map(view.pairing.phones.map(({ id, scans }) => [id, scans]));
  const { visit } = view;
  stopAwaiting = watch((next) => {
    if (next.visit !== visit) return stopAwaiting();
    for (const phone of next.pairing.phones) {
      if (!phone.is_connected || phone.scans <= (known.get(phone.id) ?? 0)) continue;
      known.set(phone.id, phone.scans);
      scanned(phone);
    }
  });
  const stop = stopAwaiting;
  box.addEventListener("close", () => setTimeout(stop, LATE_SCAN_MS));
}

export function openPhoneDialog() {
  let [wanted, placed, isOpening] = [obviousUse(view), null, false];
  const problem = h("p.problem");
  const tell = async (request) => !(problem.textContent = (await request) ?? "");
  const request = (what, query) => tell(post(`pairing/${what}`, () => "", query));

  async function open(query) {
    isOpening = true;
    show();
    if (!(await request("open", query))) isOpening = false;
    show();
  }

  async function assign({ device, name }, use, isByScan = false) {
    const isDone = await tell(send("settings", () => settingsFor(use, device, view)));
    placed = isDone && use !== "screen" ? { device, name, use, isByScan } : null;
    show();
  }

  function scanned(phone) {
    if (wanted === "screen" || view.game) return;
    assign(phone, wanted, true);
    wanted = "screen";
  }

  const purpose = part(".purpose", (offered, chosen) =>
    offered.length
      ? labelled(t("pairing.purpose"), useOptions(offered), chosen, (use) => (wanted = use))
      : h("p", {}, t("pairing.in_a_game")),
  );
  const guide = scanningGuide((address) => open({ address }));
  const list = phoneList(assign, (id) => request("withdraw", { id }));
  const scanning = h(".stack", {}, purpose, guide, list);
  const back = button(t("pairing.all"), () => ((placed = null), show()));
  const placing = part(".stack", (phone, camera) => phone && placingGuide(phone, camera, back));
  const other = part("", (isOpen) => {
    if (isOpen) return button(t("pairing.close"), () => request("close"));
    return button(t("pairing.open"), () => open());
  });
  const body = h(".body", {}, scanning, placing);
  const box = wideDialog(t("pairing.title"), body, problem, lastRow(other, closeButton()));
  box.classList.add("pairing");

  function show() {
    isOpening &&= !view.pairing.is_open;
    if (scanning.hidden !== Boolean(placed)) body.scrollTop = 0;
    scanning.hidden = Boolean(placed);
    purpose.show(offeredUses(view), wanted);
    guide.show(view, isOpening);
    list.update(view);
    const camera = view.cameras.findIndex(({ id }) => id === placed?.device);
    placing.show(placed, camera);
    if (placed?.isByScan && placed.use === "table" && view.cameras[camera]?.size) box.close();
    other.show(view.pairing.is_open || isOpening);
  }

  watchWhileOpen(box, show);
  awaitScans(box, scanned);
  open();
}
