// Makes each heading of a table a button that sorts its rows. A cell's data-sort overrides its text.
(() => {
  const collator = new Intl.Collator(undefined, {numeric: true});

  function sort(table, heading) {
    const isText = !heading.matches(".number, .cell"), order = heading.getAttribute("aria-sort");
    const ascends = order ? order == "descending" : isText;
    for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", ascends ? "ascending" : "descending");
    const body = table.tBodies[0], sign = ascends ? 1 : -1;
    const rows = [...body.rows].map(row => {
      const cell = row.cells[heading.cellIndex], text = cell.dataset.sort ?? cell.textContent;
      return {row, text, number: parseFloat(text), isBlank: text == ""};
    });
    rows.sort((a, b) => a.isBlank - b.isBlank ||
      sign * (isText ? collator.compare(a.text, b.text) : a.number - b.number));
    for (const {row} of rows) body.append(row);
  }

  for (const heading of document.querySelectorAll("thead th")) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    heading.onclick = () => sort(heading.closest("table"), heading);
  }
})();
