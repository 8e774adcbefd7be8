// A button with data-copy copies the field that it names. Without this script it stays hidden.
const reveal = () => document.querySelectorAll("[data-copy]").forEach((button) => (button.hidden = false));
reveal();
document.addEventListener("swapped", reveal);

document.addEventListener("click", async ({ target }) => {
  if (!target.dataset?.copy) return;
  const field = document.getElementById(target.dataset.copy);
  // Browsers give the clipboard to HTTPS pages only; selecting the text works everywhere.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else field.select(), document.execCommand("copy");
  target.textContent = target.dataset.done;
});
