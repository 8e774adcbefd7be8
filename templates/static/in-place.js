// Sends forms and follows replay links without a reload, and refreshes a page that is waiting.
// Every page works without it.
const PULSE_MILLISECONDS = 15_000;
const QUICK_PULSE_MILLISECONDS = 1_000; // While the computer is on turn.
const SILENCE_MILLISECONDS = 40_000; // A stream says something every 15 seconds.
const NEW_STREAM_MILLISECONDS = 60_000; // After the server has refused one.
const DOUBLE_TAP_MILLISECONDS = 350;
const SLOW_MILLISECONDS = 2_000;
const PATIENCE_MILLISECONDS = 10_000;
const main = document.querySelector("main");
const announcer = Object.assign(document.createElement("p"), { className: "visually-hidden" });
announcer.setAttribute("aria-live", "polite");
document.querySelector("footer").append(announcer);

// The site may live under a path, which this script's own address shows.
const onSite = (path) => new URL(`..${path}`, import.meta.url);
const byId = (id) => document.getElementById(id);
const top = (element) => element?.getBoundingClientRect().top;
const picks = () => [...main.querySelectorAll("#board [type=radio]:not([data-kept] *)")];
const version = () => main.querySelector("[name=version]")?.value;

// `sent` is the id of the form that this page answers, which stays where it is on the screen.
function show(next, sent) {
  const typed = [...main.querySelectorAll("form :is(textarea, input[id]:not([type=radio])):not([data-kept] *)")];
  const folds = [...main.querySelectorAll("details[id]")];
  const sheet = main.querySelector(":popover-open");
  const picked = picks().map((radio) => radio.checked);
  const oldVersion = version();
  const wasOnTurn = main.querySelector(".status.mine");
  const wasPlayback = main.querySelector(".playback");
  const focused = document.activeElement;
  const caret = [focused.selectionStart, focused.selectionEnd];
  const anchor = sent || focused.form?.id || "board";
  const wasAt = scrollY ? top(byId(anchor)) : undefined;

  for (const part of ["header.top", "main"]) {
    document.querySelector(part).replaceChildren(...next.querySelector(part).childNodes);
  }
  document.title = next.title;
  document.documentElement.lang = next.documentElement.lang;
  document.querySelector("[name=back]").form.replaceWith(next.querySelector("[name=back]").form);
  for (const { id, open } of folds) byId(id)?.toggleAttribute("open", open);
  for (const { id, value, form } of typed) if (byId(id) && form.id !== sent) byId(id).value = value;
  if (!sent && oldVersion === version()) {
    picks().forEach((radio, at) => (radio.checked = picked[at]));
    if (sheet) byId(sheet.id)?.showPopover();
  }
  document.dispatchEvent(new CustomEvent("replaced", { detail: sent }));
  if (byId(anchor) && wasAt !== undefined) scrollBy(0, top(byId(anchor)) - wasAt);
  main.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
  main.querySelector(".playback #acting")?.scrollIntoView({ block: "nearest" });
  if (wasPlayback && !main.querySelector(".playback")) scrollTo(0, 0);
  if (wasOnTurn && !main.querySelector(".status.mine")) {
    scrollTo(0, 0); // That is where the page says how the turn ended.
    byId("status")?.focus();
  } else if (focused !== document.body && !focused.isConnected) {
    refocus(focused, anchor);
    if (Number.isInteger(caret[0])) document.activeElement.setSelectionRange?.(...caret);
  }
  announcer.textContent = (byId("outlook") ?? byId("status"))?.textContent ?? "";
  document.dispatchEvent(new Event("swapped"));
}

function refocus(old, anchor) {
  const twin = byId(old.id) ?? main.querySelector(`button[value="${CSS.escape(old.value ?? "")}"]`);
  const target = twin?.offsetParent ? twin : byId(anchor);
  if (target && target !== twin) target.tabIndex = -1;
  target?.focus({ preventScroll: true });
}

function sayTrouble(kind) {
  for (const each of document.querySelectorAll("[data-trouble]")) each.hidden = each.dataset.trouble !== kind;
}

// The answer and its text. Rejects if there is no connection, or no answer in time.
async function ask(address, options = {}) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), PATIENCE_MILLISECONDS);
  try {
    const response = await fetch(address, { ...options, signal: request.signal });
    return [response, await response.text()];
  } finally {
    clearTimeout(timer);
  }
}

function asPage(text) {
  const next = new DOMParser().parseFromString(text, "text/html");
  return next.body.className === document.body.className ? next : null;
}

// Counts what the visitor asks for, so that what came by itself gives way to it.
let requests = 0;

// An answer that does not fit here is fetched the plain way: a move sent twice is played once.
async function load(address, { post, sent = "", isOnward = false, plainly }) {
  if (main.ariaBusy) return;
  requests += 1;
  main.ariaBusy = "true";
  const slow = setTimeout(() => sayTrouble("slow"), SLOW_MILLISECONDS);
  let response, text;
  try {
    [response, text] = await ask(address, post && { method: "POST", body: post });
    sayTrouble(null);
  } catch (error) {
    return sayTrouble(error.name === "AbortError" ? "silent" : "offline");
  } finally {
    clearTimeout(slow);
    main.ariaBusy = null;
  }
  const next = asPage(text);
  const isProxys = response.status >= 500 && !text.includes("<main>");
  if (!next && (isProxys || response.status === 503)) return sayTrouble("silent");
  if (!next) return plainly();
  if (response.ok) history[isOnward ? "pushState" : "replaceState"](null, "", response.url);
  show(next, sent);
  goOnLater(response.headers.get("Refresh"));
}

// A recap that plays says in this header when its next step comes.
function goOnLater(refresh) {
  const [, seconds, address] = refresh?.match(/^(\d+); url=(.+)/) ?? [];
  const asked = requests;
  const goOn = async () => {
    if (asked !== requests) return;
    await follow(address);
    if (document.querySelector("[data-trouble]:not([hidden])")) goOnLater(refresh);
  };
  if (address) setTimeout(goOn, seconds * 1000);
}

const follow = (address, isOnward) => load(address, { isOnward, plainly: () => location.assign(address) });

let sendPlainly = false;
main.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (sendPlainly || !form.id) return;
  event.preventDefault();
  // Or the second half of a double tap would press whatever button comes under the finger.
  main.classList.add("pressed");
  setTimeout(() => main.classList.remove("pressed"), DOUBLE_TAP_MILLISECONDS);
  const post = new URLSearchParams(new FormData(form, submitter));
  const plainly = () => {
    sendPlainly = true;
    form.requestSubmit(submitter);
  };
  load(form.action, { post, sent: form.id, plainly });
});

// Only a new page stops a recap that the browser itself is playing.
const isPlayedByBrowser = main.querySelector("[data-playing]");
main.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-in-place]");
  if (!link || isPlayedByBrowser || main.ariaBusy || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  follow(link.href, link.dataset.inPlace === "onward");
});
let shownPath = location.pathname;
document.addEventListener("swapped", () => (shownPath = location.pathname));
addEventListener("popstate", () => location.pathname !== shownPath && location.reload());

const waiting = () => (document.hidden ? undefined : main.querySelector("[data-pulse]")?.dataset);

// Says whether the page has no more news to catch up on.
async function refresh() {
  const shown = waiting();
  const asked = requests;
  if (!shown || main.ariaBusy) return false;
  try {
    const [pulse, now] = await ask(onSite(shown.pulseFrom));
    if (!pulse.ok || now === shown.pulse) return pulse.ok;
    // Nobody may be at the screen, so this must not start a clock that waits for mail.
    const next = asPage((await ask(onSite(shown.page), { headers: { "Turnpost-Unasked": "1" } }))[1]);
    // Text whose box has gone stays until it is sent, and the answer then says what became of it.
    const boxes = [...main.querySelectorAll("[data-kept] textarea")];
    const wouldLose = boxes.some((box) => box.value !== box.defaultValue && !next?.getElementById(box.id));
    if (!next || asked !== requests || wouldLose) return false;
    show(next, "");
    return true;
  } catch {
    return false;
  }
}

addEventListener("online", () => sayTrouble(null));

// A stream says when there is news. The page asks by itself while it has no stream that works.
let stream, timer;
let listenedAt = 0;
let isLive = false;
let hasNews = false;
let isCatchingUp = false;

function listen(address) {
  listenedAt = Date.now();
  stream = new EventSource(address);
  stream.onmessage = ({ data }) => {
    isLive = true;
    if (data !== "alive" && data !== waiting()?.pulse) catchUp();
    else if (!hasNews && !isOnTurn()) awaitNews();
  };
  stream.onerror = () => {
    if (!isLive) return;
    isLive = false;
    awaitNews();
  };
}

function hangUp() {
  stream?.close();
  stream = undefined;
  isLive = false;
}

// One refresh at a time, so that an older page cannot arrive after a newer one.
async function catchUp() {
  hasNews = true;
  if (isCatchingUp) return;
  isCatchingUp = true;
  while (hasNews) {
    hasNews = false;
    const asked = requests;
    if (await refresh()) continue;
    hasNews = true;
    if (asked === requests) break; // Or else it only gave way to the visitor's own request.
  }
  isCatchingUp = false;
  awaitNews();
}

// A move that can still be undone is no news, so one from another device takes asking.
const isOnTurn = () => main.querySelector(".status.mine");

function awaitNews() {
  clearTimeout(timer);
  const shown = waiting();
  // A browser has only six connections to a site, so a page that is out of sight gives up its own.
  if (!shown) return hangUp();
  const isRefused = stream?.readyState === EventSource.CLOSED;
  if (shown.newsFrom && (!stream || (isRefused && Date.now() - listenedAt > NEW_STREAM_MILLISECONDS))) {
    listen(onSite(shown.newsFrom));
  }
  if (isLive && !hasNews && !isOnTurn()) {
    timer = setTimeout(() => (hangUp(), catchUp()), SILENCE_MILLISECONDS);
  } else {
    timer = setTimeout(catchUp, "quickly" in shown ? QUICK_PULSE_MILLISECONDS : PULSE_MILLISECONDS);
  }
}
awaitNews();
// News that came while the visitor's own request was under way has been passed over.
document.addEventListener("swapped", () => (hasNews ? catchUp() : awaitNews()));
document.addEventListener("visibilitychange", catchUp);
