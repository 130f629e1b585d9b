// The box in which a post is written: it grows with the words, and keeps its voice between posts.

const form = document.getElementById("composer");
const [words, post] = [form.elements.text, document.getElementById("post")];

function fit() {
  const top = scrollY;
  words.style.height = "auto";
  words.style.height = `${words.scrollHeight + words.offsetHeight - words.clientHeight}px`;
  scrollTo(0, top);
}

document.getElementById("write").addEventListener("click", () => words.focus());
words.addEventListener("input", fit);
words.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) post.click();
});
form.addEventListener("reset", () => {
  const voice = form.elements.character;
  const chosen = voice.value;
  setTimeout(() => {
    voice.value = chosen;
    fit();
  });
});
document.addEventListener("updated", fit);
fit();
