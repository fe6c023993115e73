// A search box hides the rows or the cards below it that lack any of its words. Those that are named so come before
// those that only mention it, so a search for a monster finds its own card and not its partners'.
for (const box of document.querySelectorAll("input[type=search]")) {
  const list = box.nextElementSibling;
  const items = [...list.querySelectorAll(list.matches(".cards") ? ":scope > details" : "tbody tr")];
  const texts = (part) => items.map((item) => part(item).textContent.toLowerCase());
  const names = texts((item) => item.querySelector("strong, td"));
  const wholes = texts((item) => item);
  box.hidden = false;
  box.addEventListener("input", () => {
    const words = box.value.toLowerCase().split(/\s+/);
    const fits = (text) => words.every((word) => text.includes(word));
    const searched = names.some(fits) ? names : wholes;
    items.forEach((item, at) => (item.hidden = !fits(searched[at])));
  });
}
