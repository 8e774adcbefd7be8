// Keeps what is changed in the fields within `data-kept`, through a refresh or a reload. It lasts as
// long as the tab. A field that was left alone follows the page, which another device may change.
const fields = () => [...document.querySelectorAll("[data-kept] :is(input, textarea, select)[id]")];
const key = (field) => `${field.form.action} ${field.id}`;
const isTicked = (field) => ["radio", "checkbox"].includes(field.type);
// What came back refused is the page's own value, and yet is not stored anywhere.
const isUnsent = (field) => "unsent" in field.form.dataset;

function isChanged(field) {
  if (field.options) return field.selectedIndex > 0;
  if (field.type === "radio") return field.checked && (!field.defaultChecked || isUnsent(field));
  if (isUnsent(field)) return true;
  return isTicked(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

function keep() {
  for (const field of fields()) {
    if (!isChanged(field)) sessionStorage.removeItem(key(field));
    else sessionStorage.setItem(key(field), JSON.stringify(isTicked(field) ? field.checked : field.value));
  }
}

// `sent` is the id of the form that the page answers.
function restore(sent) {
  for (const field of fields()) {
    const kept = sessionStorage.getItem(key(field));
    if (kept === null || field.form.id === sent || isUnsent(field)) continue;
    field[isTicked(field) ? "checked" : "value"] = JSON.parse(kept);
    if (sent === undefined) field.closest("details")?.toggleAttribute("open", true);
  }
  keep();
}

// A typed number goes before the buttons beside it, so a tap on one of those empties it.
document.addEventListener("click", ({ target }) => {
  const typed = target.type === "radio" && target.closest(".pick")?.querySelector(":scope > input");
  if (typed) typed.value = "";
});
for (const event of ["click", "input"]) document.addEventListener(event, keep);
document.addEventListener("replaced", ({ detail }) => restore(detail));
restore();
