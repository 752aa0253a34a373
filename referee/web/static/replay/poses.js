// Each player as they were when their gesture was seen, with the arms that the pose model finds.

import { button, h } from "../dom.js";
import { t } from "../words.js";
import { pictures } from "./film.js";
import { colourOf } from "./monitor.js";
import { gestureName } from "./sentences.js";

const HEIGHT_PX = 320;

function paint(canvas, picture, { box: [left, top, right, bottom], bones }, ink) {
  const [width, height] = [(right - left) * picture.width, (bottom - top) * picture.height];
  [canvas.width, canvas.height] = [(HEIGHT_PX * width) / height, HEIGHT_PX];
  const pen = canvas.getContext("2d");
  const source = [left * picture.width, top * picture.height, width, height];
  pen.drawImage(picture, ...source, 0, 0, canvas.width, canvas.height);
  const place = ([x, y]) => [
    ((x - left) / (right - left)) * canvas.width,
    ((y - top) / (bottom - top)) * canvas.height,
  ];
  for (const [strokeStyle, lineWidth] of [
    ["#fff", 8],
    [ink, 4],
  ]) {
    Object.assign(pen, { strokeStyle, lineWidth, lineCap: "round", lineJoin: "round" });
    pen.beginPath();
    for (const [one, other] of bones) {
      pen.moveTo(...place(one));
      pen.lineTo(...place(other));
    }
    pen.stroke();
  }
  canvas.dataset.bones = bones.length;
}

export function poseGallery({ api, call, scene, players, signal, goTo }) {
  const seat = ({ player }) => Math.max(players.indexOf(player), 0);
  const canvases = scene.poses.map(() => h("canvas", { width: HEIGHT_PX, height: HEIGHT_PX }));
  const figures = scene.poses.map((posed, place) => {
    const deed = posed.gesture ? gestureName(posed.gesture) : t("replay.no_gesture");
    const caption = [h("b", {}, posed.player), ` ${posed.is_right ? "✓" : "✗"} ${deed}`];
    return button(
      [canvases[place], h("p", {}, caption)],
      () => goTo(posed.t),
      `.pose.player-${seat(posed)}`,
    );
  });
  const isShown = figures.length > 0 && scene.films.length > 0;
  return {
    element:
      isShown && h("section.posed", {}, h("h3", {}, t("replay.poses")), h(".poses", {}, figures)),
    async load() {
      for (const [pose, posed] of isShown ? scene.poses.entries() : []) {
        const figure = await api.get("pose", { call: call.number, pose }, signal);
        if (!figure) continue;
        const query = { camera: figure.camera, start: figure.t, end: figure.t };
        for await (const [, blob] of pictures(api, query, signal)) {
          const picture = await createImageBitmap(blob);
          paint(canvases[pose], picture, figure, colourOf(seat(posed), "--own-ink"));
          picture.close();
        }
      }
    },
  };
}
