// Only the chosen game's questions are asked.

function askForChosenGame() {
  const chosen = document.querySelector("[name=game]:checked")?.value;
  for (const questions of document.querySelectorAll("[data-asked-by]")) {
    questions.hidden = questions.disabled = questions.dataset.askedBy !== chosen;
    // Two games may ask a question of one name, and then their answers are one radio group.
    if (!questions.hidden && !questions.querySelector(":checked")) questions.querySelector("input").checked = true;
  }
}

document.addEventListener("change", askForChosenGame);
askForChosenGame();

// An installed app has no address bar, and on an iPhone a link does not open in it.
const pasted = document.getElementById("pasted-link");
pasted.hidden = !matchMedia("(display-mode: standalone)").matches;
pasted.addEventListener("submit", () => location.assign(`/join${new URL(pasted.elements.link.value).hash}`));
