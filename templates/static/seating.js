// Changes the round's tables in place. Without this script, each tap loads the page again.
const form = document.getElementById("typed");
let taps = Promise.resolve();

async function send({ name, value, id }) {
  const body = new URLSearchParams(new FormData(form));
  const focused = id || `tap-${body.get("picked")}`;
  body.set(name, value);
  try {
    const response = await fetch(form.action, { method: "POST", body });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    document.getElementById("tables").replaceChildren(...page.getElementById("tables").children);
    document.getElementById(focused)?.focus({ preventScroll: true });
  } catch {
    // The answer was no form, or none came. Sent the plain way, the browser shows why.
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    form.submit();
    form.lastChild.remove();
  }
}

// One after the other, since each tap builds on the answer to the one before.
form.addEventListener("submit", (event) => {
  const button = event.submitter;
  if (!button?.name) return;
  event.preventDefault();
  taps = taps.then(() => send(button));
});
