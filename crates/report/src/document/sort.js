// A click on a column's heading sorts by it: numbers from the largest, words from A.
for (const button of document.querySelectorAll("table.sortable th button")) {
  button.addEventListener("click", () => {
    const heading = button.parentElement;
    const body = heading.closest("table").tBodies[0];
    const isNumber = heading.classList.contains("number");
    const before = heading.getAttribute("aria-sort");
    const rises = before ? before === "descending" : !isNumber;
    for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", rises ? "ascending" : "descending");
    const key = (row) => row.cells[heading.cellIndex];
    const number = (row) => Number(key(row).dataset.sort ?? -Number.MAX_VALUE);
    const compare = isNumber
      ? (one, other) => number(one) - number(other)
      : (one, other) => key(one).textContent.localeCompare(key(other).textContent);
    body.append(...[...body.rows].sort((one, other) => (rises ? 1 : -1) * compare(one, other)));
  });
}
