// Builds elements. Strings only ever become text, so a name cannot turn into markup.

export function h(spec, properties = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  element.append(...present(children));
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-")) element.setAttribute(name, value);
    else element[name] = value;
  }
  return element;
}

// A line whose size the style sheet can fit to its length.
export function fitted(spec, text, letters = text.length) {
  const element = h(spec, {}, text);
  element.style.setProperty("--letters", letters);
  return element;
}

export function button(label, onclick, classes = "", properties = {}) {
  return h(`button${classes}`, { type: "button", onclick, ...properties }, label);
}

export const keyed = (label, key) => [label, h("kbd", {}, key)];

export function select(label, options, chosen, choose) {
  const items = options.map(([value, text]) => h("option", { value }, text));
  const onchange = (event) => choose(event.target.value);
  return h("select", { "aria-label": label, value: chosen, onchange }, items);
}

export function toggle(label, checked, change) {
  const onchange = (event) => change(event.target.checked);
  return h("label.toggle", {}, h("input", { type: "checkbox", checked, onchange }), label);
}

// An element that is drawn again only when its facts change, so that a tap or a focus survives.
export function part(spec, draw) {
  const element = h(spec);
  let drawn;
  element.show = (...facts) => {
    const key = JSON.stringify(facts);
    if (key === drawn) return;
    drawn = key;
    element.replaceChildren(...present([draw(...facts)]));
  };
  return element;
}

export function dialog(title, ...children) {
  const element = h("dialog", { onclose: () => element.remove() }, h("h2", {}, title), children);
  document.body.append(element);
  element.showModal();
  return element;
}

function present(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}
