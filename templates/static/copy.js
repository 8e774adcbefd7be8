// A button with data-copy copies the field that it names. Without this script it stays hidden.
const reveal = () => document.querySelectorAll("[data-copy]").forEach((button) => (button.hidden = false));
reveal();
document.addEventListener("swapped", reveal);

async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Browsers give the clipboard to HTTPS pages only, and may refuse it. Selecting always works.
    field.select();
    return document.execCommand("copy");
  }
}

// The clipboard holds one thing, so one button at a time says that it has copied.
let restore = () => {};

document.addEventListener("click", async ({ target }) => {
  if (!target.dataset?.copy || !(await copy(document.getElementById(target.dataset.copy)))) return;
  restore();
  const label = target.textContent;
  restore = () => (target.textContent = label);
  target.textContent = target.dataset.done;
});
