// Keeps unsent text while its writer looks at the table and comes back. It lasts as long as the tab.
const boxes = () => document.querySelectorAll("form textarea");

function keep(box) {
  if (box.value === box.defaultValue) sessionStorage.removeItem(box.form.action);
  else sessionStorage.setItem(box.form.action, JSON.stringify([box.defaultValue, box.value]));
}

for (const box of boxes()) {
  const [basedOn, text] = JSON.parse(sessionStorage.getItem(box.form.action)) ?? [];
  // Text that was saved elsewhere meanwhile goes first.
  if (basedOn === box.defaultValue) box.value = text;
}

document.addEventListener("input", ({ target }) => {
  boxes().forEach(keep);
  target.form?.querySelector(".saved")?.remove();
});
document.addEventListener("swapped", () => boxes().forEach(keep));
