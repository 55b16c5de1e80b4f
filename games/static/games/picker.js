// Counts each hand as it is picked, and takes a card out of the other hand's pack. The server checks it all again.
const HAND_SIZE = 12;
const form = document.querySelector(".picker");

function update() {
  for (const card of form.querySelectorAll("[data-rule-sets]")) {
    card.classList.toggle("not-in-pack", !card.dataset.ruleSets.split(" ").includes(form.elements.rule_set.value));
  }
  const picked = new Set([...form.querySelectorAll("[data-hand] :checked")].map((box) => box.value));
  for (const hand of form.querySelectorAll("[data-hand]")) {
    const count = hand.querySelectorAll(":checked").length;
    hand.querySelector("[data-count]").textContent = count;
    hand.querySelector(".badge").classList.toggle("good", count === HAND_SIZE);
    for (const box of hand.querySelectorAll("input")) {
      box.disabled = !box.checked && (count >= HAND_SIZE || picked.has(box.value));
    }
  }
}

form.addEventListener("change", update);
window.addEventListener("pageshow", update);
update();
