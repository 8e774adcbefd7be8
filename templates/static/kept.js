// Keeps what is typed and ticked in fields with `data-kept` through a reload, as long as the tab.
const fields = () => [...document.querySelectorAll("[data-kept]")];
const key = (field) => `${field.form.action} ${field.id}`;
const property = (field) => (["radio", "checkbox"].includes(field.type) ? "checked" : "value");

// `data-unsent` marks what came back refused, and so is the page's own value.
function keep() {
  for (const field of fields()) {
    const isAsSent = field.checked === field.defaultChecked && field.value === field.defaultValue;
    if (isAsSent && !("unsent" in field.dataset)) sessionStorage.removeItem(key(field));
    else sessionStorage.setItem(key(field), JSON.stringify(field[property(field)]));
  }
}

for (const field of fields()) {
  const kept = sessionStorage.getItem(key(field));
  if (kept === null || "unsent" in field.dataset) continue;
  field[property(field)] = JSON.parse(kept);
  field.closest("details")?.toggleAttribute("open", true);
}

// A typed number goes before the buttons beside it, so a tap on one of those empties it.
document.addEventListener("click", ({ target }) => {
  const typed = target.type === "radio" && target.closest(".pick")?.querySelector(":scope > input");
  if (typed) typed.value = "";
});
for (const event of ["click", "input", "swapped"]) document.addEventListener(event, keep);
