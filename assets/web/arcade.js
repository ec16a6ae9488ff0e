// Joining, and then either textual-serve's terminal with keys for touch, or line mode as a plain page.
"use strict";

const ENDED = 4000, NOT_JOINED = 4001;
const COLUMNS = 80, ROWS = 24, LARGEST_FONT = 18;
const CELL = { width: 0.6, height: 1.33 }; // of Roboto Mono, for each pixel of its size
const KEYS = [
  ["esc", "\x1b"], ["tab", "\t"], ["?", "?"], ["abc", null, "show the keyboard"],
  ["7", "7"], ["8", "8"], ["9", "9"], ["⌫", "\x7f", "delete"],
  ["4", "4"], ["5", "5"], ["6", "6"], ["/", "/"],
  ["1", "1"], ["2", "2"], ["3", "3"], ["%", "%"],
  ["0", "0"], ["↑", "\x1b[A", "up"], [".", "."], [":", ":"],
  ["←", "\x1b[D", "left"], ["↓", "\x1b[B", "down"], ["→", "\x1b[C", "right"], ["h", "h", "hint"],
  ["space", " "], ["enter", "\r"],
];

const find = (id) => document.getElementById(id);
// The terminal would start itself as the page loads, and take options from the address.
const startTerminal = window.onload;
window.onload = null;
history.replaceState(null, "", location.pathname);

let socket = null, farewell = "";

// The terminal keeps its socket to itself, so this is how the page gets hold of it.
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    socket = this;
    this.binaryType = "arraybuffer";
    this.addEventListener("message", ({ data }) => {
      if (typeof data === "string") farewell = JSON.parse(data)[1];
    });
    this.addEventListener("close", ({ code }) => closed(code));
  }

  send(message) {
    if (this.readyState === WebSocket.OPEN) super.send(message);
  }
};

// Where a screen's scale is emulated, this box is misreported and the terminal is drawn too large. It does
// without, as it must in Safari.
window.ResizeObserver = class extends ResizeObserver {
  observe(element, options) {
    if (String(options?.box) !== "device-pixel-content-box") super.observe(element, options);
  }
};

function type(text) {
  socket?.send(JSON.stringify(["stdin", text]));
}

function addressOf({ name, lines }) {
  const url = new URL(`${lines ? "lines" : "screen"}/${encodeURIComponent(name)}`, location.href);
  return url.href.replace(/^http/, "ws");
}

function leave() {
  sessionStorage.removeItem("seat");
  location.reload();
}

async function closed(code) {
  if (code === NOT_JOINED) {
    sessionStorage.setItem("refusal", "Please join again. This page needs cookies to keep your place.");
    return leave();
  }
  find("reason").textContent = code === ENDED ? farewell : "The connection was lost. Trying again…";
  find("notice").showModal();
  for (let wait = 500; code !== ENDED; wait = Math.min(2 * wait, 8000)) {
    await new Promise((wake) => setTimeout(wake, wait * (1 + Math.random())));
    const reply = await fetch(location.href, { method: "HEAD" }).catch(() => null);
    if (reply?.ok) return location.reload();
  }
}

function showForm() {
  const form = find("joining"), fields = form.elements;
  form.hidden = false;
  find("refusal").textContent = sessionStorage.getItem("refusal");
  sessionStorage.removeItem("refusal");
  fields.code.focus();
  fields.name.addEventListener("input", () => find("pins").replaceChildren());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { lines, ...typed } = Object.fromEntries(new FormData(form)), button = form.querySelector("button");
    button.disabled = true;
    const answer = await fetch("join", { method: "POST", body: JSON.stringify(typed) })
      .then((reply) => reply.json())
      .catch(() => ({ error: "The class cannot be reached. Is the teacher's server on?" }));
    button.disabled = false;
    find("refusal").textContent = answer.error ?? "";
    if (answer.ask) {
      find("pins").replaceChildren(find(answer.ask.replace(" ", "-")).content.cloneNode(true));
      fields.pin.focus();
    } else if (answer.name) {
      const seat = { name: answer.name, lines: Boolean(lines) };
      sessionStorage.setItem("seat", JSON.stringify(seat));
      form.hidden = true;
      play(seat);
    }
  });
}

function fontSize() {
  const { clientWidth, clientHeight } = find("terminal"), scale = devicePixelRatio;
  const fits = (size) =>
    Math.floor(size * scale * CELL.width) * COLUMNS <= clientWidth * scale &&
    Math.ceil(size * scale * CELL.height) * ROWS <= clientHeight * scale;
  let size = LARGEST_FONT;
  while (size > 4 && !fits(size)) size -= 0.5;
  return size;
}

async function playOnScreen(seat) {
  const terminal = find("terminal");
  find("screen").hidden = false;
  await document.fonts.load('1em "Roboto Mono"').catch(() => null);
  const size = fontSize(), width = innerWidth;
  terminal.dataset.fontSize = size;
  terminal.dataset.sessionWebsocketUrl = addressOf(seat);
  startTerminal();
  const input = terminal.querySelector("textarea");
  addKeys(input);
  followTouches(terminal);
  input.focus();
  // The terminal's font cannot be changed once it is open. A soft keyboard changes only the height.
  let resizing;
  addEventListener("resize", () => {
    clearTimeout(resizing);
    const isTyping = input.inputMode === "text" && innerWidth === width;
    const isWrong = () => fontSize() < size || (innerWidth !== width && fontSize() > 1.4 * size);
    resizing = setTimeout(() => !isTyping && !find("notice").open && isWrong() && location.reload(), 400);
  });
}

function addKeys(input) {
  input.inputMode = "none";
  for (const [label, sent, spoken] of KEYS) {
    const button = Object.assign(document.createElement("button"), { textContent: label, tabIndex: -1 });
    button.classList.toggle("wide", label === "space" || label === "enter");
    if (spoken) button.setAttribute("aria-label", spoken);
    button.addEventListener("mousedown", (event) => event.preventDefault()); // the terminal keeps the focus
    button.addEventListener("click", () => {
      if (sent) return type(sent);
      input.inputMode = input.inputMode === "none" ? "text" : "none";
      input.blur();
      input.focus();
    });
    find("keys").append(button);
  }
}

// A finger acts as the mouse's button, so that it can drag a slider.
function followTouches(terminal) {
  const kinds = { touchstart: "mousedown", touchmove: "mousemove", touchend: "mouseup", touchcancel: "mouseup" };
  for (const [touch, mouse] of Object.entries(kinds)) {
    const follow = (event) => {
      if (event.touches.length > 1) return;
      const { clientX, clientY } = event.changedTouches[0], buttons = mouse === "mouseup" ? 0 : 1;
      if (event.cancelable) event.preventDefault();
      event.stopPropagation();
      event.target.dispatchEvent(new MouseEvent(mouse, { bubbles: true, cancelable: true, clientX, clientY, buttons }));
    };
    terminal.addEventListener(touch, follow, { capture: true, passive: false });
  }
}

function playByLines(seat) {
  const decoder = new TextDecoder(), form = find("answering"), field = form.elements.answer;
  let unfinished = "";
  const say = (text, className = "") => {
    find("log").append(Object.assign(document.createElement("p"), { textContent: text, className }));
    form.scrollIntoView();
  };
  find("lines").hidden = false;
  field.focus();
  new WebSocket(addressOf(seat)).addEventListener("message", ({ data }) => {
    if (typeof data === "string") return;
    const lines = (unfinished + decoder.decode(data, { stream: true })).split("\n");
    unfinished = lines.pop();
    lines.filter((line) => line.trim()).forEach((line) => say(line));
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (field.value) say(field.value, "own");
    type(`${field.value}\n`);
    field.value = "";
    field.focus();
  });
}

function play(seat) {
  return seat.lines ? playByLines(seat) : playOnScreen(seat);
}

find("again").addEventListener("click", () => location.reload());
find("leave").addEventListener("click", leave);
const seat = JSON.parse(sessionStorage.getItem("seat"));
seat ? play(seat) : showForm();
