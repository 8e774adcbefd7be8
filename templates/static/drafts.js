// Keeps unsent text through a reload, or a look at the table. It lasts as long as the tab.
const box = () => document.querySelector("form textarea");

// `data-unsent` marks text that came back refused.
function keep() {
  if (!box()) return; // The lobby has become the table.
  const { form, value, defaultValue, dataset } = box();
  if (value === defaultValue && !("unsent" in dataset)) return sessionStorage.removeItem(form.action);
  sessionStorage.setItem(form.action, JSON.stringify([value, form.elements.based_on?.value]));
  form.querySelector(".saved")?.remove();
}

function restore() {
  const { form, defaultValue, dataset } = box();
  const [text, basedOn] = JSON.parse(sessionStorage.getItem(form.action)) ?? [defaultValue];
  if (text === defaultValue || "unsent" in dataset) return;
  box().value = text;
  // So that saving notices what another device has saved meanwhile.
  if (basedOn) form.elements.based_on.value = basedOn;
}

if (box()) {
  restore();
  keep();
  for (const event of ["input", "swapped"]) document.addEventListener(event, keep);
}
