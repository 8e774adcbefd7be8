// Changes the round's tables in place. Without this script, each tap loads the page again.
const form = document.getElementById("typed");
let taps = Promise.resolve();

async function send({ name, value, id }) {
  const body = new URLSearchParams(new FormData(form));
  const focused = id || `tap-${body.get("picked")}`;
  body.set(name, value);
  const tables = document.getElementById("tables");
  let text;
  try {
    text = await (await fetch(form.action, { method: "POST", body })).text();
  } catch {
    const status = tables.querySelector("[role=status]");
    return Object.assign(status, { className: "notice picked", textContent: tables.dataset.offline });
  }
  const answer = new DOMParser().parseFromString(text, "text/html").getElementById("tables");
  if (answer) {
    tables.replaceChildren(...answer.children);
    return document.getElementById(focused)?.focus({ preventScroll: true });
  }
  // The answer was no form. Sent the plain way, the browser shows why.
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  form.submit();
  form.lastChild.remove();
}

// One after the other, since each tap builds on the answer to the one before.
form.addEventListener("submit", (event) => {
  const button = event.submitter;
  if (!button?.name) return;
  event.preventDefault();
  taps = taps.then(() => send(button));
});
