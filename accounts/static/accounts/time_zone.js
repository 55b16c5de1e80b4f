// Proposes the device's own time zone, unless one has been chosen.
const select = document.querySelector("select[name=time_zone]");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (!select.querySelector("[selected]") && [...select.options].some((option) => option.value === zone)) {
  select.value = zone;
}
