// Shows the deadline in full while it is typed. Without this, the server asks before it starts.
const fields = document.querySelector("[name=deadline]").form.elements;
const output = document.getElementById("deadline-echo");
// From this script's own address, since the site may live under a path.
const reader = new URL("../api/v1/deadline", document.currentScript.src);
const warner = new URL("../games/new/warning", document.currentScript.src);
const typed = () => `${fields.deadline.value}|${fields.timezone.value}`;

async function echo() {
  const asked = typed();
  if (!fields.deadline.value.trim()) return;
  const query = new URLSearchParams({ text: fields.deadline.value, timezone: fields.timezone.value });
  const headers = { "Accept-Language": document.documentElement.lang };
  const response = await fetch(`${reader}?${query}`, { headers });
  const answer = await response.json();
  if (asked !== typed()) return;
  output.textContent = answer.in_words ?? answer.detail;
  output.classList.toggle("problem", !response.ok);
  if (!response.ok) return;
  fields.echoed_for.value = asked;
  fields.echoed_at.value = answer.at;
  fields.echo.value = answer.in_words;
}

// Says so if the limits leave few rounds before that deadline.
let warnings = 0;
async function warn() {
  const number = ++warnings;
  let text = "";
  if (fields.echoed_for.value) {
    const body = new URLSearchParams(new FormData(fields.deadline.form));
    const response = await fetch(warner, { method: "POST", body });
    text = response.ok && !response.redirected ? await response.text() : "";
  }
  if (number === warnings) document.getElementById("few-rounds").textContent = text;
}

let pause;
for (const field of [fields.deadline, fields.timezone]) {
  field.addEventListener("input", () => {
    output.textContent = fields.echoed_for.value = "";
    clearTimeout(pause);
    pause = setTimeout(() => echo().then(warn), 250);
  });
}

let otherPause;
fields.deadline.form.addEventListener("input", () => {
  clearTimeout(otherPause);
  otherPause = setTimeout(warn, 250);
});
