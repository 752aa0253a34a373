// The code to scan, the way past the browser's warning, and what to do if nothing happens.

import { h, part } from "../dom.js";
import { labelled } from "../parts/choices.js";
import { t } from "../words.js";

const paragraphs = (keys, values) => keys.map((key) => h("p", {}, t(`pairing.${key}`, values)));

function code(invitation, isOpening) {
  if (!invitation) return h("p", {}, t(isOpening ? "pairing.opening" : "pairing.closed"));
  const src = `api/invitation.svg?${new URLSearchParams({ invitation })}`;
  return h("img.code", { src, alt: invitation });
}

function steps(address) {
  const way = (kind) => [h("dt", {}, kind), h("dd", {}, t(`pairing.warning.${kind}`, { address }))];
  return [
    h("li", {}, t("pairing.scan")),
    h("li", {}, t("pairing.warning"), h("dl", {}, ["iPhone", "Android"].map(way))),
    h("li", {}, t("pairing.allow")),
  ];
}

// `moveTo` opens another of this computer's networks.
export function scanningGuide(moveTo) {
  const [picture, list] = [part(".code-place", code), part("ol", steps)];
  const help = part(".stack", (address, port, networks, system) => [
    paragraphs(["help.wifi", `help.firewall.${system}`, "help.browser"], { port }),
    networks.length > 1 &&
      labelled(
        t("pairing.help.networks"),
        networks.map((each) => [each, each]),
        address,
        moveTo,
      ),
  ]);
  const folded = h("details", {}, h("summary", {}, t("pairing.help")), help);
  const element = h(".scanning", {}, picture, h(".stack", {}, list, folded));
  element.show = ({ invitation, pairing: { address, port, networks }, system }, isOpening) => {
    picture.show(invitation, isOpening);
    list.show(address ?? "…");
    help.show(address, port ?? location.port, networks, system);
  };
  return element;
}
