"use strict";
// A model's text only ever goes into the page as text nodes.

const UNITS = 10000;
const plain = (units) => (units / UNITS).toFixed(4);
const signed = (units) => (units < 0 ? "" : "+") + plain(units);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function board(step, before, choice) {
  const made = element("div", "board");
  made.style.gridTemplateColumns = `repeat(${step.rows[0].length}, minmax(0, 22px))`;
  step.rows.forEach((cells, down) => {
    [...cells].forEach((cell, across) => {
      const row = step.rows.length - down;
      const placed = choice?.placed.some(([x, y]) => x === across + 1 && y === row);
      const square = element("div", placed ? "placed" : cell === "#" ? "full" : "");
      if (placed) square.style.background = step.colour;
      if (cell === "#" && before && before.rows[down][across] !== "#") square.classList.add("new");
      made.append(square);
    });
  });
  return [made];
}

function facts({ picture, goals }) {
  const marked = ([text, mark]) => (mark ? element(mark === "new" ? "ins" : "del", "", text) : text);
  const text = element("pre", "", ...picture.map(marked));
  if (!goals.length) return [text];
  const met = goals.filter(([, isMet]) => isMet).length;
  const line = ([goal, isMet]) => element("div", isMet ? "met" : "unmet", `${isMet ? "✓" : "✗"} ${goal}`);
  const list = element("pre", "goals", ...goals.map(line));
  return [element("h4", "", `Goals: ${met} of ${goals.length} met`), list, element("h4", "", "State"), text];
}

function reason(row, bindings) {
  const link = element("a", "", `${row.dataset.kind} ${row.querySelector(".id").textContent}`);
  link.href = `#${row.id}`;
  const sentence = `: ${row.querySelector(".sentence").textContent}`;
  return [link, sentence, ...(bindings ? [element("pre", "bindings", bindings)] : [])];
}

function sum(heading, { largest, rest }, rules, ifEmpty) {
  const line = (units, content) =>
    element("tr", "", element("td", units < 0 ? "loss" : "gain", signed(units)), element("td", "", ...content));
  const lines = largest.map(([index, units, bindings]) => line(units, reason(rules.get(index), bindings)));
  if (rest) lines.push(line(rest, ["All the others."]));
  const body = lines.length ? element("table", "", ...lines) : element("p", "note", ifEmpty);
  return element("div", "sum", element("h4", "", heading), body);
}

function reasons(step, rank, rules) {
  const choice = step.choices[rank];
  const rival = step.choices[rank === 0 ? 1 : 0];
  const worth = sum(`${choice.action} is worth ${plain(choice.units)}`, choice.parts, rules, "No rule applies.");
  if (!rival) return [worth];
  const heading = choice.tied
    ? `A tie with ${rival.action}, which goes to the action that the world lists first`
    : `${signed(choice.units - rival.units)} against ${rank ? "the best" : "the runner-up"}, ${rival.action}`;
  return [sum(heading, choice.differences, rules, "No rule tells them apart."), worth];
}

// One model's part of the page. All that its controls hold is in `view`, and `draw` shows that.
class Chapter {
  constructor(section) {
    this.find = (selector) => section.querySelector(selector);
    this.steps = JSON.parse(this.find(".steps").textContent);
    this.rows = [...section.querySelectorAll(".rules tbody tr")];
    this.texts = this.rows.map((row) => `${row.textContent} ${row.dataset.mentions}`.toLowerCase());
    this.rules = new Map(this.rows.map((row) => [Number(row.dataset.index), row]));
    this.view = { step: 0, rank: null, search: "" };
    const unfold = (open) => section.querySelectorAll("details").forEach((node) => (node.open = open));
    this.find(".expand")?.addEventListener("click", () => unfold(true));
    this.find(".collapse")?.addEventListener("click", () => unfold(false));
    this.find(".search").oninput = (event) => this.change({ search: event.target.value });
    if (!this.steps.length) return;
    this.find(".slider").oninput = (event) => this.go(event.target.valueAsNumber);
    this.find(".back").onclick = () => this.go(this.view.step - 1);
    this.find(".forward").onclick = () => this.go(this.view.step + 1);
    this.find(".choices").onkeydown = (event) => this.press(event);
  }

  get rank() {
    return this.view.rank ?? this.steps[this.view.step].choices.findIndex((choice) => choice.played);
  }

  change(changes) {
    Object.assign(this.view, changes);
    this.draw();
    remember();
  }

  go(step) {
    this.change({ step: Math.max(0, Math.min(step, this.steps.length - 1)), rank: null });
  }

  choose(rank) {
    this.change({ rank: Math.max(0, Math.min(rank, this.steps[this.view.step].choices.length - 1)) });
    this.focus();
  }

  focus() {
    (this.find('.choices [aria-pressed="true"]') ?? this.find(".choices")).focus();
  }

  press(event) {
    const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const forward = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.altKey || event.metaKey || !(down || forward)) return;
    event.preventDefault();
    if (down) this.choose(this.rank + down);
    else this.go(this.view.step + forward);
    this.focus();
  }

  draw() {
    this.drawSearch();
    if (this.steps.length) this.drawReplay();
  }

  drawSearch() {
    const { search } = this.view;
    const number = search.match(/^\s*(?:[a-z]+\s+|#)?(\d+)\s*$/i)?.[1];
    const words = search.toLowerCase().split(/\s+/);
    const isNumbered = (row) => row.querySelector(".id").textContent === number;
    const byNumber = this.rows.some(isNumbered);
    this.rows.forEach((row, index) => {
      row.hidden = byNumber ? !isNumbered(row) : !words.every((word) => this.texts[index].includes(word));
    });
    if (this.find(".search").value !== search) this.find(".search").value = search;
    const kind = (this.rows.at(-1)?.dataset.kind ?? "Rule").toLowerCase();
    const shown = this.rows.filter((row) => !row.hidden).length;
    this.find(".found").textContent = `${shown} of ${this.rows.length} ${kind}s`;
  }

  drawReplay() {
    const index = this.view.step;
    const step = this.steps[index];
    const rank = this.rank;
    const place = step.ending ? "The end" : `Step ${index + 1} of ${this.steps.length - 1}`;
    this.find(".slider").value = index;
    this.find(".position").textContent = `${place} · ${step.score}`;
    const picture = step.rows ? board(step, this.steps[index - 1], step.choices[rank]) : facts(step);
    this.find(".picture").replaceChildren(...picture);
    const choices = this.find(".choices");
    const scrolled = choices.scrollTop;
    choices.replaceChildren(...step.choices.map((choice, own) => {
      const name = (choice.played ? "▸ " : "\u00a0\u00a0") + choice.action;
      const value = (choice.tied ? "tie " : "") + plain(choice.units);
      const button = element("button", "", element("span", "", name), element("span", "", value));
      button.setAttribute("aria-pressed", own === rank);
      button.tabIndex = own === rank ? 0 : -1;
      button.onclick = () => this.choose(own);
      return button;
    }));
    choices.scrollTop = scrolled;
    const account = step.ending ? [element("h4", "ending", step.ending)] : reasons(step, rank, this.rules);
    this.find(".reasons").replaceChildren(...account);
  }
}

const chapters = [...document.querySelectorAll(".model")].map((section) => new Chapter(section));

// Each entry of the browser's history keeps the controls, so Back and reloading restore them.
function remember() {
  history.replaceState(chapters.map((chapter) => chapter.view), "");
}

// A rule whose link was followed must not be hidden by a search.
function reveal(row) {
  chapters.find((chapter) => chapter.rows.includes(row)).change({ search: "" });
}

function restore() {
  chapters.forEach((chapter, index) => {
    const saved = history.state?.[index];
    // The file may have been written again since, with a shorter replay.
    if (saved && (saved.rank ?? -1) < (chapter.steps[saved.step]?.choices.length ?? 0)) {
      chapter.view = { ...saved, step: chapter.steps[saved.step] ? saved.step : 0 };
    }
    chapter.draw();
  });
  const target = !history.state && document.querySelector("tr:target");
  if (target) {
    reveal(target);
    target.scrollIntoView({ block: "center" });
  }
  remember();
}

// Following a link to the rule that is already the target does not change the address.
addEventListener("click", (event) => {
  const target = document.querySelector("tr:target");
  if (target?.hidden && event.target.closest("a")?.hash === location.hash) reveal(target);
});
addEventListener("hashchange", restore);
addEventListener("pageshow", restore);
