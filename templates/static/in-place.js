// Sends forms and follows replay links without a reload, and refreshes a page that is waiting.
// Every page works without it.
const PULSE_MILLISECONDS = 15_000;
const QUICK_PULSE_MILLISECONDS = 1_000; // While the computer is on turn.
const DOUBLE_TAP_MILLISECONDS = 350;
const main = document.querySelector("main");
const announcer = Object.assign(document.createElement("p"), { className: "visually-hidden" });
announcer.setAttribute("aria-live", "polite");
document.querySelector("footer").append(announcer);

const byId = (id) => document.getElementById(id);
const top = (element) => element?.getBoundingClientRect().top;

// `anchor` is the id of the element that must stay where it is on the screen.
async function show(response, anchor) {
  const next = new DOMParser().parseFromString(await response.text(), "text/html");
  if (next.body.className !== document.body.className || !next.querySelector("main")) {
    throw new Error("another kind of page");
  }
  const typed = [...main.querySelectorAll("form :is(textarea, input[id])")].filter(
    (field) => field.value !== field.defaultValue || field.ariaInvalid,
  );
  const folds = [...main.querySelectorAll("details[id]")];
  const picks = [...main.querySelectorAll("#board [type=radio]")].map((radio) => radio.checked);
  const version = main.querySelector("[name=version]")?.value;
  const wasOnTurn = main.querySelector(".status.mine");
  const focused = document.activeElement;
  const caret = [focused.selectionStart, focused.selectionEnd];
  const wasAt = top(byId(anchor));

  main.replaceChildren(...next.querySelector("main").childNodes);
  document.title = next.title;
  document.querySelector("[name=back]").value = next.querySelector("[name=back]").value;
  if (response.ok) history.replaceState(null, "", response.url);
  for (const { id, open } of folds) byId(id)?.toggleAttribute("open", open);
  for (const { id, value, form } of typed) if (byId(id) && form.id !== anchor) byId(id).value = value;
  if (version === main.querySelector("[name=version]")?.value) {
    main.querySelectorAll("#board [type=radio]").forEach((radio, at) => (radio.checked = picks[at]));
  }
  if (byId(anchor) && wasAt !== undefined) scrollBy(0, top(byId(anchor)) - wasAt);
  main.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
  if (wasOnTurn && !main.querySelector(".status.mine")) {
    scrollTo(0, 0); // That is where the page says how the turn ended.
    byId("status")?.focus();
  } else if (focused !== document.body) {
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

function sayOffline() {
  const notice = main.querySelector("[data-offline]");
  notice?.removeAttribute("hidden");
  notice?.scrollIntoView({ block: "nearest" });
}

// An answer that does not fit here is fetched the plain way: a move sent twice is played once.
async function load(address, options, anchor, plainly) {
  if (main.ariaBusy) return;
  main.ariaBusy = "true";
  try {
    const response = await fetch(address, options).catch(sayOffline);
    if (response) await show(response, anchor);
  } catch {
    plainly();
  } finally {
    main.ariaBusy = null;
  }
}

let sendPlainly = false;
main.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (sendPlainly || !form.id) return;
  event.preventDefault();
  // Or the second half of a double tap would press whatever button comes under the finger.
  main.classList.add("pressed");
  setTimeout(() => main.classList.remove("pressed"), DOUBLE_TAP_MILLISECONDS);
  const body = new URLSearchParams(new FormData(form, submitter));
  load(form.action, { method: "POST", body }, form.id, () => {
    sendPlainly = true;
    form.requestSubmit(submitter);
  });
});

main.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-in-place]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  load(link.href, {}, link.hash.slice(1), () => location.assign(link.href));
});

async function refresh() {
  const waiting = main.querySelector("[data-pulse]")?.dataset;
  if (!waiting || document.hidden) return;
  const response = await fetch(waiting.pulseFrom).catch(() => null);
  if (response?.ok && (await response.text()) !== waiting.pulse) {
    await load(waiting.page, {}, scrollY ? "board" : "", () => {});
  }
}

let timer;
function awaitNews() {
  clearTimeout(timer);
  const pause = main.querySelector("[data-quickly]") ? QUICK_PULSE_MILLISECONDS : PULSE_MILLISECONDS;
  timer = setTimeout(() => refresh().finally(awaitNews), pause);
}
awaitNews();
document.addEventListener("swapped", awaitNews);
document.addEventListener("visibilitychange", refresh);
