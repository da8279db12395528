// Draws one message. `on` holds what its parts do: tap, follow, say, reply, jump and enlarge.

import { avatar, element, localTime } from "./dom.js";

const TAGS = { bold: "b", italic: "i", blockquote: "blockquote", expandable_blockquote: "blockquote" };
const COMMAND = /((?<![^\s(])\/[a-z]\w*(?:@\w+)?)/;

export function drawMessage(message, { mine, named }, on) {
  const bubble = element(
    "div",
    { className: "bubble" },
    named && element("b", { className: "sender" }, message.sender),
    message.replyTo && quote(message.replyTo, on),
    message.file && attachment(message, on),
    message.text && element("div", { className: "text", dir: "auto" }, ...formatted(message, on)),
    element("span", { className: "stamp" }, localTime(message.date, "t")),
    element("button", { className: "reply", onclick: () => on.reply(message) }, "Reply"),
  );
  const row = element(
    "article",
    { className: mine ? "message mine" : "message" },
    named && avatar(message.sender),
    element("div", { className: "stack" }, bubble, message.buttons.length > 0 && keyboard(message, on)),
  );
  Object.assign(row.dataset, { name: message.sender, id: message.id });
  return row;
}

function quote({ id, sender, text }, on) {
  const words = element("span", { dir: "auto" }, text || "File");
  return element("button", { className: "quote", onclick: () => on.jump(id) }, element("b", {}, sender), words);
}

function attachment({ file, document }, on) {
  if (!document) {
    return element("img", { className: "photo", src: file, alt: "Chart", onclick: () => on.enlarge(file) });
  }
  return element(
    "a",
    { className: "document", href: file, download: document.name },
    element("b", { dir: "auto" }, document.name),
    element("small", {}, `${(document.size / 1024).toFixed(1)} KB`),
  );
}

function keyboard(message, on) {
  const key = ({ text, data }) =>
    element("button", { dir: "auto", title: text, value: data, onclick: () => on.tap(message.id, data) }, text);
  const rows = message.buttons.map((row) => element("div", {}, ...row.map(key)));
  return element("div", { className: "keyboard" }, ...rows);
}

/** Entities come outermost first and count UTF-16 units, as JavaScript does. */
function formatted({ text, entities }, on) {
  const waiting = entities.filter((entity) => entity.type !== "bot_command");
  const between = (start, end) => {
    const nodes = [];
    while (waiting.length && waiting[0].offset < end) {
      const entity = waiting.shift();
      nodes.push(...withCommands(text.slice(start, entity.offset), on));
      start = entity.offset + entity.length;
      nodes.push(styled(entity, between(entity.offset, start), on));
      if (TAGS[entity.type] === "blockquote" && text[start] === "\n") start += 1; // a block ends its own line
    }
    return [...nodes, ...withCommands(text.slice(start, end), on)];
  };
  return between(0, text.length);
}

function withCommands(text, on) {
  const link = (command) => element("button", { className: "command", onclick: () => on.say(command) }, command);
  return text.split(COMMAND).map((piece, index) => (index % 2 ? link(piece) : piece));
}

function styled(entity, children, on) {
  const { type, url, unix_time: seconds, date_time_format: format } = entity;
  if (type === "date_time") return element("time", {}, localTime(seconds, format));
  if (type === "text_link") {
    return element("button", { className: "command", onclick: () => on.follow(url) }, ...children);
  }
  const node = element(TAGS[type], { className: type }, ...children);
  node.onclick = () => node.classList.toggle("open");
  return node;
}
