// Where to put a phone, once it has a use.

import { h } from "../dom.js";
import { preview } from "../map.js";
import { t } from "../words.js";

const PROPS = ["shelf", "box", "mug"];

function propFigure(name) {
  const picture = h("img", { src: `pictures/prop-${name}.svg`, alt: "" });
  return h("figure", {}, picture, h("figcaption", {}, t(`pairing.prop.${name}`)));
}

const propFigures = () => h(".props", {}, PROPS.map(propFigure));

// The dialog closes as soon as the picture comes, so the set-up goes on showing the ways.
export function proppingAdvice() {
  const summary = h("summary", {}, t("pairing.prop"));
  const aim = h("p", {}, t("pairing.place.table"));
  const element = h("details.propping", { hidden: true }, summary, aim, propFigures());
  let wasPractising = false;
  element.show = ({ cameras: [camera], pairing, table, practice }) => {
    const isPhone = pairing.phones.some(({ device }) => device === camera?.id);
    if (isPhone && element.hidden) element.open = !table.is_marked;
    // The practice round needs the picture, which lies below.
    if (practice.is_on && !wasPractising) element.open = false;
    wasPractising = practice.is_on;
    element.hidden = !isPhone;
  };
  return element;
}

// `camera` is the phone's place among the open cameras, or -1.
export function placingGuide({ name, use }, camera, back) {
  const isOverTheTable = use === "table" || use === "either";
  const advice = h(
    ".stack",
    {},
    h("p.paired-now", { role: "status" }, t(`pairing.now.${use}`, { name })),
    h("p", {}, t(`pairing.place.${isOverTheTable ? "table" : use}`)),
    h("", {}, back),
  );
  return [
    h(".placing", {}, advice, camera >= 0 && h(".seen", {}, preview(camera))),
    isOverTheTable && propFigures(),
  ];
}
