// Adds the time on this device to a due time that is given in another zone.
function addOwnTime() {
  for (const time of document.querySelectorAll("time[data-offset]")) {
    const at = new Date(time.dateTime);
    if (-60 * at.getTimezoneOffset() === Number(time.dataset.offset)) continue;
    const format = { weekday: "short", hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
    time.append(`, ${time.dataset.here.replace("%", at.toLocaleString(document.documentElement.lang, format))}`);
  }
}
addOwnTime();
document.addEventListener("swapped", addOwnTime);
