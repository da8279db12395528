// Elements are only ever built from strings as text, so nothing that anyone types becomes markup.

export const byId = (id) => document.getElementById(id);
export const rowOf = (id) => byId("log").querySelector(`[data-id="${id}"]`);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export function avatar(name) {
  const node = element("span", { className: "avatar", ariaHidden: "true" }, name[0]);
  node.dataset.name = name;
  return node;
}

const TIME_PARTS = {
  w: { weekday: "short" },
  D: { day: "numeric", month: "long" },
  t: { hour: "2-digit", minute: "2-digit" },
};

/** A Unix time in the reader's own zone. `format` is in those letters of Telegram's <tg-time> that the bot uses. */
export function localTime(seconds, format) {
  const parts = Object.assign({}, ...[...format].map((letter) => TIME_PARTS[letter]));
  return new Date(seconds * 1000).toLocaleString(undefined, parts);
}
