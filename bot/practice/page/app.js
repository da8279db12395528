// The page: it draws what the server streams, and posts what the chosen member does.

import { drawMessage } from "./bubbles.js";
import { Composer } from "./composer.js";
import { avatar, byId, element, localTime, rowOf } from "./dom.js";
import { reveal, toNewest } from "./scrolling.js";

const START_LINK = /^(?:https:\/\/)?t\.me\/touchline_bot(?:\?start=([\w-]+))?$/;
const STOPPED = "The practice chat has stopped. Run “touchline practice” to start a new one.";
const TOAST_MS = 4500;
const ANSWER_MS = 3000;
const DOUBLE_TAP_MS = 600;
const BETWEEN_TAPS_MS = 650; // long enough to see each of the coach's taps

const seat = { member: "", private: false };
const read = {}; // how many messages of each private chat have been seen
const rows = new Map(); // the open chat's elements, by message
const composer = new Composer(say, toast);
let room, receivedAt, toastTimer, drawnAdvice;
let coaching = false;
let clockIsMoving = false;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const openChat = () => room.chats[seat.private ? seat.member : "group"];
const keyOf = (id, data) => [...(rowOf(id)?.querySelectorAll(".keyboard button") ?? [])].find((key) => key.value === data);

// What a member does

async function post(path, body) {
  const response = await fetch(path, { method: "POST", body: JSON.stringify(body) }).catch(() => null);
  if (response?.ok) return response.json();
  toast(response ? await response.text() : STOPPED);
  return null;
}

async function say(text, extras = {}) {
  const said = await post("say", { ...seat, text, ...extras });
  if (said?.hint) toast(said.hint);
  return said;
}

async function tap(message, data) {
  const key = keyOf(message, data);
  key?.classList.add("tapped");
  const popup = await post("tap", { ...seat, message, data });
  setTimeout(() => key?.classList.remove("tapped"), 450);
  if (popup?.url) follow(popup.url);
  else if (popup?.alert) showAlert(popup.text);
  else if (popup?.text) toast(popup.text);
}

function follow(url) {
  const start = START_LINK.exec(url);
  if (!start) return toast(`In Telegram this opens ${url}`);
  sit(seat.member, true);
  say(`/start ${start[1] ?? ""}`);
}

async function moveClock(how) {
  if (clockIsMoving) return;
  clockIsMoving = byId("toast").hidden = true;
  drawClock();
  await Promise.all([post("clock", how), pause(DOUBLE_TAP_MS)]);
  clockIsMoving = false;
  drawClock();
}

function sit(member, inPrivate) {
  if (member === seat.member && inPrivate === seat.private) return;
  const isAnotherChat = inPrivate || seat.private || !seat.member;
  Object.assign(seat, { member, private: inPrivate });
  byId("toast").hidden = byId("alert").hidden = true; // a pop-up is for the member who tapped
  sessionStorage.seat = JSON.stringify(seat);
  composer.moveTo(sessionStorage.seat);
  drawMembers();
  rows.clear();
  draw({ animate: false });
  if (isAnotherChat) toNewest(openChat());
  const latest = openChat().findLast((message) => message.sender === member || asksMe(message));
  if (latest?.forceReply) composer.reply(latest);
}

function asksMe({ forceReply, replyTo, mentions }) {
  if (!forceReply) return false;
  if (replyTo) return replyTo.sender === seat.member;
  return !mentions.length || mentions.includes(room.ids[seat.member]);
}

async function obey(action) {
  const advice = drawnAdvice;
  coaching = true;
  for (const button of byId("coach-actions").children) button.disabled = true;
  sit(action.member ?? seat.member, false);
  if (action.zone) await say(`/settings timezone ${Intl.DateTimeFormat().resolvedOptions().timeZone}`);
  if (action.say) await say(action.say);
  if (action.kickoff || action.next) await moveClock({ next: action.next });
  for (const data of action.taps ?? []) {
    reveal(keyOf(action.card, data));
    await tap(action.card, data);
    await pause(BETWEEN_TAPS_MS);
  }
  // Until the bot has answered, a second click would only do the same again.
  const deadline = Date.now() + (action.member && action.say ? ANSWER_MS : 0);
  while (advice === JSON.stringify(room.coach) && Date.now() < deadline) await pause(50);
  coaching = false;
  drawnAdvice = null;
  drawCoach();
}

const on = {
  tap,
  follow,
  say,
  reply: (message) => composer.reply(message),
  jump: (id) => reveal(rowOf(id)),
  enlarge(file) {
    byId("viewer-image").src = file;
    byId("viewer").showModal();
  },
};

// Drawing

function toast(text) {
  Object.assign(byId("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), TOAST_MS);
}

function showAlert(text) {
  byId("alert-text").textContent = text;
  byId("alert").hidden = false;
  byId("alert-ok").focus();
}

function draw({ animate }) {
  const title = seat.private ? "Touchline" : room.title;
  byId("chat-title").textContent = title;
  byId("chat-avatar").replaceChildren(avatar(title));
  byId("back").hidden = !seat.private;
  byId("private").hidden = seat.private;
  if (seat.private) read[seat.member] = openChat().length;
  const unread = room.chats[seat.member].length - (read[seat.member] ?? 0);
  Object.assign(byId("unread"), { textContent: unread, hidden: unread <= 0 });
  drawClock();
  composer.seat(seat.member, room.menus[seat.private ? "private" : "group"]);
  drawStatus();
  drawLog(animate);
  drawCoach();
}

function drawClock() {
  byId("to-kickoff").disabled = clockIsMoving || !room.kickoff;
  byId("two-hours").disabled = byId("to-next").disabled = clockIsMoving;
}

function drawStatus() {
  const now = localTime(room.now + (Date.now() - receivedAt) / 1000, "wt");
  const status = events.readyState === EventSource.OPEN ? `practice chat · ${now}` : "stopped";
  byId("chat-status").textContent = status;
}

function drawLog(animate) {
  const log = byId("log");
  if (!rows.size) {
    const opening = seat.private
      ? `${seat.member}’s private chat with the bot`
      : `${room.members[0]} added Touchline`;
    log.replaceChildren(element("div", {}, element("p", { className: "service" }, opening)));
  }
  const messages = new Set(openChat());
  for (const message of messages) {
    if (rows.has(message)) continue;
    const mine = message.sender === seat.member;
    const row = drawMessage(message, { mine, named: !mine && !seat.private }, on);
    const outdated = rowOf(message.id);
    if (outdated || !animate) row.style.animation = "none";
    if (outdated) outdated.replaceWith(row);
    else log.firstChild.append(row);
    rows.set(message, row);
    if (!outdated && animate) notice(message);
  }
  for (const [message, row] of rows) {
    if (messages.has(message)) continue;
    row.remove();
    rows.delete(message);
  }
}

function notice(message) {
  toNewest(openChat());
  if (asksMe(message)) composer.reply(message);
}

function drawMembers() {
  const pill = (name, index) => {
    const properties = { ariaPressed: String(name === seat.member), onclick: () => sit(name, seat.private) };
    return element("button", properties, avatar(name), name, index === 0 && element("small", {}, "admin"));
  };
  byId("members").replaceChildren(...room.members.map(pill));
}

function drawCoach() {
  if (coaching || drawnAdvice === JSON.stringify(room.coach)) return;
  drawnAdvice = JSON.stringify(room.coach);
  const { step, steps, title, text, actions } = room.coach;
  const mark = (_, index) => element("i", { className: index < step ? "reached" : "" });
  const button = (action) => element("button", { onclick: () => obey(action) }, action.label);
  byId("coach").classList.toggle("finished", step > steps);
  byId("progress").replaceChildren(...Array.from({ length: steps }, mark));
  byId("coach-title").textContent = title;
  byId("coach-text").textContent = text;
  byId("coach-actions").replaceChildren(...actions.map(button));
}

// Wiring

const events = new EventSource("events");
events.onmessage = ({ data }) => {
  const next = JSON.parse(data);
  for (const [name, messages] of Object.entries(next.chats)) {
    const known = new Map(room?.chats[name].map((message) => [message.id, message]));
    next.chats[name] = messages.map((message) => (message.sender ? message : known.get(message.id)));
  }
  [room, receivedAt] = [next, Date.now()];
  if (seat.member) return draw({ animate: true });
  const last = JSON.parse(sessionStorage.seat ?? "{}"); // from before a reload
  sit(last.member ?? room.members[0], last.private ?? false);
};
events.onerror = () => {
  toast(STOPPED);
  byId("chat-status").textContent = "stopped";
  events.onopen = () => {
    sessionStorage.clear(); // a new practice chat starts from nothing
    location.reload();
  };
};
setInterval(() => room && drawStatus(), 10_000);

byId("private").onclick = () => sit(seat.member, true);
byId("back").onclick = () => sit(seat.member, false);
byId("to-kickoff").onclick = () => moveClock({});
byId("two-hours").onclick = () => moveClock({ hours: 2 });
byId("to-next").onclick = () => moveClock({ next: true });
byId("alert-ok").onclick = () => (byId("alert").hidden = true);
byId("viewer").onclick = () => byId("viewer").close();
