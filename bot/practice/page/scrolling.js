// Keeps the newest words in view: neither a chart that follows them nor a long keyboard pushes them off the top.

import { byId, rowOf } from "./dom.js";

const MARGIN = 6;
const log = byId("log");
let pinned = null;

function settle() {
  const row = rowOf(pinned);
  if (!row) return;
  log.scrollTo({ top: 0 });
  const hidden = log.getBoundingClientRect().top + MARGIN - row.getBoundingClientRect().top;
  if (hidden > 0) log.scrollBy({ top: -hidden });
}

/** Shows the end of the chat, from the top of its last message that is not a chart for the one before. */
export function toNewest(messages) {
  const isBareChart = (message) => message.file && !message.document && message.text.split("\n").length <= 2; // a recap says more
  const isAfterword = (message, place) => isBareChart(message) && !message.replyTo && messages[place - 1]?.fromBot;
  pinned = messages.findLast((message, place) => !isAfterword(message, place))?.id;
  settle();
}

export function reveal(element) {
  pinned = null;
  element?.scrollIntoView({ block: "center", behavior: "smooth" });
}

log.addEventListener("load", settle, true); // a chart has arrived, and has a height at last
for (const scrolling of ["wheel", "pointerdown"]) log.addEventListener(scrolling, () => (pinned = null), { passive: true });
