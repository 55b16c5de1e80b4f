// The formats for teams are offered only with the other choices for teams. Safari cannot hide options, so they are taken out.

/** @type {HTMLSelectElement} */
const format = document.querySelector("#setup [name=format]");
/** @type {HTMLDetailsElement} */
const larger = document.querySelector("#setup .larger");
const forTeams = format?.querySelector("optgroup");

function offerFormats() {
  if (!larger.open && !forTeams.querySelector(":checked")) forTeams.remove();
  else if (!forTeams.isConnected) format.append(forTeams);
}

if (forTeams) {
  // No sooner, since a browser first restores the choice after Back.
  addEventListener("pageshow", offerFormats);
  larger.addEventListener("toggle", offerFormats);
}
