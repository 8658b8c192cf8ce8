// The homework page. Python makes the sheets and marks them (see homework.py); this keeps what
// has been typed, and carries it there and back.
import { ClassSize } from "./class-size.js";
import { Inbox } from "./inbox.js";
import { isSafari } from "./notice.js";
import { change, copy, download, names, recallData } from "./storage.js";

const WITHOUT = {
  browser: "This browser cannot make the sheets. Ask for a printed sheet, or use another device.",
  network: "The page did not finish loading. It will try again when the connection is back, or when you press a button.",
  server: "This page needs a server: run “python serve.py” in the book’s folder.",
};
const NOT_KEPT = "This browser will not keep these marks. Download them before you leave.";

export function addHomework(page, python) {
  const find = (selector, within = page) => within.querySelector(selector);
  const [teacher, student] = [find("[data-for=teacher]"), find("[data-for=student]")];
  const field = (name) => find(`[name=${name}]`);
  const values = (...names) => Object.fromEntries(names.map((name) => [name, field(name).value]));
  const link = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const on = (action, handler) => find(`[data-action=${action}]`).addEventListener("click", ({ target }) => handler(target));

  // One client of Python for each kind of job. Only the reply to its latest request is used.
  function job(section, describe, done) {
    const status = find("[role=status]", section);
    let [wanted, sent] = [false];
    const client = {
      job: () => ((wanted = false), { ...(sent = describe()), time: Math.floor(Date.now() / 1000) }),
      lost: (reason) => (status.textContent = reason),
      done(reply) {
        if (wanted || JSON.stringify(sent) !== JSON.stringify(describe())) return wanted || (status.textContent = "");
        status.textContent = reply.error ?? "";
        if (!reply.error) done(reply);
      },
      refresh() {
        if (!wanted) return;
        status.textContent = WITHOUT[python.state] ?? (python.state === "ready" ? "Working…" : `Loading: ${Math.min(99, Math.floor(100 * python.progress))}%`);
        if (python.state === "ready") python.request(client);
      },
    };
    python.clients.add(client);
    return () => {
      wanted = true;
      if (python.state === "network") python.retry();
      python.wake();
      client.refresh();
    };
  }

  // The teacher's side.
  const [made, marks] = [find(".gm-made"), find(".gm-marks")];
  const classSet = () => values("chapter", "class", "size");
  const stem = () => `${field("chapter").value}-set-${field("class").value.trim()}`;
  let [key, table, marked] = [];
  const make = job(find(".gm-set"), () => ({ homework: "set", ...classSet() }), (reply) => {
    field("link").value = `${location.href.split(/[?#]/)[0]}#${reply.link}`;
    for (const name of ["sheets", "halves", "key"]) {
      const anchor = find(`a[data-page=${name}]`);
      URL.revokeObjectURL(anchor.href);
      anchor.href = URL.createObjectURL(new Blob([reply[name]], { type: "text/html" }));
    }
    find(".gm-local").hidden = !/^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\]|)$/.test(location.hostname);
    useSize();
    [key, made.hidden] = [reply.csv, false];
  });
  const inbox = () => new Inbox(field("chapter").value, field("class").value);
  const useSize = () => {
    inbox().setSize(field("size").value);
    size.used(field("chapter").value);
    change("homework.teacher", (old) => ({ ...old, ...size.usual }));
    showClass();
  };
  const toMark = () => ({ homework: "mark", ...classSet(), size: inbox().size ?? field("size").value, pastes: inbox().pastes });
  const mark = job(find(".gm-mark"), toMark, (reply) => {
    inbox().shorten(reply.kept);
    marked = JSON.stringify(inbox().pastes);
    [find(".gm-parts", marks).innerHTML, table, marks.hidden] = [reply.html, reply.csv, false];
    const { size } = toMark();
    const resized = size === field("size").value ? "" : `These marks are for a class of ${size}. Press Mark to change its size.`;
    find(".gm-mark [role=status]").textContent = inbox().isSafe ? reply.notice || resized : NOT_KEPT;
    offerUndo();
  });
  const offerUndo = () => {
    find("[data-action=undo]").hidden = !inbox().pastes.length;
    find("[data-action=redo]").hidden = !inbox().canRedo;
  };
  const showClass = () => {
    page.classList.toggle("gm-test", field("chapter").value === "test");
    marks.hidden = true;
    offerUndo();
    if (inbox().pastes.length && !teacher.hidden) mark();
  };
  const receive = () => {
    const isCount = (name) => /^\s*\p{Nd}+\s*$/u.test(field(name).value);
    if (isCount("class") && field("messages").value.trim()) {
      inbox().add(field("messages").value);
      field("messages").value = "";
      navigator.storage?.persist?.();
    }
    if (isCount("class") && isCount("size")) useSize();
    marks.hidden = true;
    mark();
  };
  // Release e8b2caa kept one class's messages with the settings.
  const { messages, ...settings } = recallData("homework.teacher") ?? {};
  for (const name of ["chapter", "class"]) field(name).value = settings[name] ?? field(name).value;
  Inbox.gather();
  if (messages && inbox().add(messages) && inbox().setSize(settings.size)) change("homework.teacher", () => settings);
  const { defaultValue } = field("size");
  // Browser storage 3 kept the test's number of versions as the size.
  const wasTest = settings.chapter === "test" && !settings.versions;
  const usual = wasTest ? { versions: settings.size } : { size: settings.size, versions: settings.versions };
  const size = new ClassSize(field("size"), { size: usual.size ?? defaultValue, versions: usual.versions ?? defaultValue });
  const showSize = () => size.show(field("chapter").value, field("class").value, [...field("chapter").options].map(({ value }) => value));
  showSize();
  find(".gm-forgets").hidden = !isSafari;
  teacher.addEventListener("input", ({ target, data, inputType }) => {
    const typed = inputType?.startsWith("delete") || inputType === "insertLineBreak" || data?.length < 20;
    if (target.name === "messages") return typed || receive();
    if (target.name === "size") size.typed(field("chapter").value);
    else showSize();
    change("homework.teacher", (old) => ({ ...old, ...size.usual, ...values("chapter", "class") }));
    made.hidden = true;
    showClass();
  });
  on("make", make);
  on("mark", receive);
  for (const action of ["undo", "redo"]) on(action, () => (inbox()[action](), offerUndo(), mark()));
  on("copy-link", (button) => copy(field("link"), button));
  on("key-csv", () => download(`${stem()}-key.csv`, `\ufeff${key}`, "text/csv"));
  on("marks-csv", () => download(`${stem()}-marks.csv`, `\ufeff${table}`, "text/csv"));

  // The student's side.
  const [work, handed] = [find(".gm-work"), find(".gm-handed")];
  const boxes = () => [...work.querySelectorAll("[name=answer]")];
  const who = () => ({ chapter: link().chapter, class: link().class ?? "", size: link().size, ...values("student") });
  const written = () => ({ ...values("name"), answers: boxes().map((box) => box.value) });
  let id;
  const unkept = new Set(); // the boxes whose text the browser refused
  // The sheet takes up whatever another tab has written.
  const catchUp = () => {
    const kept = recallData(`homework.${id}`);
    for (const [box, text = ""] of [[field("name"), kept?.name], ...boxes().map((box, i) => [box, kept?.answers[i]])]) {
      if (!unkept.has(box) && box.value !== (text ?? "")) [box.value, handed.hidden] = [text ?? "", true];
    }
  };
  const open = job(find(".gm-who"), () => ({ homework: "sheet", ...who() }), (reply) => {
    if (id !== reply.id) [id, find(".gm-sheet").innerHTML] = [reply.id, reply.html], unkept.clear();
    catchUp();
    [work.hidden, handed.hidden, find(".gm-known").hidden] = [false, true, true];
    find("[role=status]", work).textContent = "";
    read();
  });
  const handIn = job(work, () => ({ homework: "hand in", ...who(), ...written() }), (reply) => { // verbatim
    const empty = boxes().filter((box) => !box.value.trim()).length;
    const said = [field("name").value.trim() ? "" : "Your name is missing: type it at the top, and hand in again.", empty ? `Still empty: ${empty} of ${boxes().length} boxes.` : ""];
    [field("text").value, handed.hidden] = [reply.text, false];
    find("[role=status]", work).textContent = said.join(" ").trim();
    nameUnread(reply);
  });
  const nameUnread = ({ unread }) => {
    boxes().forEach((box, i) => box.setAttribute("aria-invalid", Boolean(unread[i])));
    find(".gm-unread").replaceChildren(...unread.filter(Boolean).map((text) => Object.assign(document.createElement("p"), { className: "gm-note gm-orange", textContent: text })));
  };
  const read = job(find(".gm-reading-status"), () => ({ homework: "read", ...who(), ...written() }), nameUnread);
  work.addEventListener("change", read);
  work.addEventListener("input", ({ target }) => {
    handed.hidden = true;
    const kept = change(`homework.${id}`, (old) => ({
      name: target.name === "name" ? target.value : (old?.name ?? ""),
      answers: boxes().map((box, i) => (box === target ? box.value : (old?.answers[i] ?? ""))),
    }));
    unkept[kept ? "delete" : "add"](target);
    find("[role=status]", work).textContent = unkept.size ? "This browser will not keep your answers. Hand in before you leave." : "";
  });
  // A phone may be shared, so no sheet opens until someone says whose it is.
  const askWho = () => {
    const prefix = `homework.${link().chapter}.${Number(link().class)}.`;
    const buttons = names(prefix).map((name) => {
      const [roll, button] = [name.slice(prefix.length), document.createElement("button")];
      button.textContent = [`Roll ${roll}`, recallData(name).name].filter(Boolean).join(": ");
      button.addEventListener("click", () => ((field("student").value = roll), open()));
      return button;
    });
    find(".gm-known").replaceChildren(...(buttons.length ? ["Or go on as:", ...buttons] : []));
    [work.hidden, find(".gm-known").hidden] = [true, false];
  };
  field("student").addEventListener("input", askWho);
  find(".gm-who").addEventListener("submit", (event) => (event.preventDefault(), open()));
  on("hand-in", () => (catchUp(), handIn()));
  addEventListener("storage", () => (teacher.hidden ? id && catchUp() : JSON.stringify(inbox().pastes) !== marked && showClass()));
  on("copy-text", (button) => copy(field("text"), button));

  const route = () => {
    const { chapter, student: roll } = link();
    [teacher.hidden, student.hidden] = [Boolean(chapter), !chapter];
    if (!chapter) return showClass();
    askWho();
    field("student").value = roll ?? "";
    if (field("student").value) open();
    else python.wake();
  };
  addEventListener("popstate", route); // unlike hashchange, it also comes when the same link is opened again
  route();
}
