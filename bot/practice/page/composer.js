// The input field, with its command menu, the message being replied to and the attached file.

import { byId, element } from "./dom.js";

const FILE_BYTES = 20 * 1024 * 1024;

export class Composer {
  #input = byId("input");
  #replyTo = null;
  #file = null;
  #commands = {};
  #member = "";
  #place = "";
  #drafts = new Map();

  constructor(send, complain) {
    this.send = send;
    byId("composer").onsubmit = (event) => {
      event.preventDefault();
      this.#submit(this.#input.value);
    };
    this.#input.oninput = () => this.fill(this.#input.value);
    this.#input.onkeydown = (event) => {
      if (event.key === "Escape") this.reset();
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.#submit(this.#input.value);
    };
    byId("commands").onclick = () => this.#offer(byId("menu").hidden ? "/" : "");
    byId("log").addEventListener("pointerdown", () => this.#offer(""));
    byId("cancel").onclick = () => this.reset();
    byId("attach").onclick = () => byId("file").click();
    byId("file").onchange = ({ target }) => {
      const [file] = target.files;
      if (file?.size > FILE_BYTES) complain("A bot cannot read a file of more than 20 MB.");
      else this.#file = file;
      target.value = "";
      this.#draw();
      this.#input.focus();
    };
  }

  /** Each member's box in each chat keeps its own draft. */
  moveTo(place) {
    this.#drafts.set(this.#place, this.#input.value);
    this.#place = place;
    this.#write(this.#drafts.get(place) ?? "");
    this.reset();
  }

  seat(member, commands) {
    this.#member = member;
    this.#commands = commands;
    this.#draw();
  }

  reply(message) {
    this.#replyTo = message;
    this.#draw();
    this.#input.focus();
  }

  fill(text) {
    this.#write(text);
    this.#input.focus();
    this.#offer(text);
  }

  reset() {
    this.#replyTo = this.#file = null;
    this.#offer("");
    this.#draw();
  }

  #write(text) {
    const input = this.#input;
    if (input.value !== text) input.value = text;
    input.style.height = "";
    if (text) input.style.height = `${input.scrollHeight}px`;
  }

  async #submit(text) {
    const [file, replyTo] = [this.#file, this.#replyTo];
    if (!text.trim() && !file) return;
    this.reset();
    this.fill("");
    const document = file && [file.name, await base64(file)];
    if (!(await this.send(text, { reply_to: replyTo?.id, document }))) this.fill(text);
  }

  #offer(typed) {
    const fitting = Object.entries(this.#commands).filter(([name]) => typed && `/${name}`.startsWith(typed));
    const item = ([name, description]) => {
      const onclick = () => this.#submit(`/${name}`);
      return element("button", { onclick }, element("b", {}, `/${name}`), element("span", {}, description));
    };
    byId("menu").replaceChildren(...fitting.map(item));
    byId("menu").hidden = !fitting.length;
  }

  #draw() {
    const [file, replyTo] = [this.#file, this.#replyTo];
    byId("pending").hidden = !file && !replyTo;
    byId("pending-title").textContent = replyTo ? `Reply to ${replyTo.sender}` : "Send a file";
    byId("pending-text").textContent = file?.name ?? replyTo?.text ?? "";
    this.#input.placeholder = replyTo?.placeholder || `Message as ${this.#member}`;
  }
}

function base64(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.readAsDataURL(file);
  });
}
