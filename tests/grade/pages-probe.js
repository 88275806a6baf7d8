// Runs in a page of iframes, and replaces it with a line for each check that fails, then "done".
// A frame's name is its file. Each file is there twice: light at 390 px, and dark at 1100 px.
const failures = [];
let checks = 0;

function expect(what, actual, expected) {
  checks++;
  if (`${actual}` != `${expected}`) failures.push(`${what}: ${actual}, not ${expected}`);
}

const brightness = colour => colour.match(/\d+/g).slice(0, 3).reduce((sum, n) => sum + +n, 0) / 3;

function checkLayout(frame) {
  const page = frame.contentDocument, width = frame.clientWidth, name = `${frame.name} at ${width}`;
  const all = selector => [...page.querySelectorAll(selector)];
  all("details").forEach(details => details.open = true);
  const scrolls = all("html, .table").filter(box => box.scrollWidth > box.clientWidth);
  expect(`${name}: boxes that scroll sideways`, scrolls.length, 0);
  const style = frame.contentWindow.getComputedStyle(page.body), isDark = width > 390;
  expect(`${name}: dark paper`, brightness(style.backgroundColor) < 60, isDark);
  expect(`${name}: light ink`, brightness(style.color) > 180, isDark);
  const small = all(isDark ? ".replay button" : "button")
    .filter(button => Math.min(button.offsetWidth, button.offsetHeight) < 44);
  expect(`${name}: small buttons`, small.length, 0);
  const narrow = all(".fault, .notes:not(:empty)").filter(cause => cause.offsetWidth < 200);
  expect(`${name}: narrow causes`, narrow.length, 0);
  expect(`${name}: injected`, all("img").length + all("h1").length, 1);
}

const open = name => document.querySelector(`iframe[name="${name}"]`).contentDocument;
const press = (page, key) => page.activeElement.dispatchEvent(
  new KeyboardEvent("keydown", {key, bubbles: true, cancelable: true}));

function checkKeys() {
  const page = open("games.html"), [first, second] = page.querySelectorAll(".replay");
  const step = figure => +figure.querySelector("input").value, untouched = step(first);
  for (const part of ["svg", "figcaption", "input", "button", ".players"]) {
    second.querySelector(part).dispatchEvent(new MouseEvent("click", {bubbles: true}));
    const before = step(second), key = before ? "ArrowLeft" : "ArrowRight";
    press(page, key);
    expect(`${key} after a click on ${part}`, step(second), before ? before - 1 : 1);
  }
  expect("the other replay", step(first), untouched);
}

function checkCaptions() {
  const [reversi, , war, craps] = open("games.html").querySelectorAll(".replay");
  const caption = (figure, value) => {
    Object.assign(figure.querySelector("input"), {value}).oninput();
    return figure.querySelector("figcaption").textContent;
  };
  expect("move 4 is random", /random opening/.test(caption(reversi, 4)), true);
  expect("move 5 is random", /random opening/.test(caption(reversi, 5)), false);
  expect("move 5's print", reversi.querySelector(".remarks").textContent, "print: <img> 4");
  reversi.querySelector(".blunder button").click();
  expect("frames on the board", reversi.querySelectorAll("svg rect").length, 4);
  expect("War", caption(war, 0), "The start. Round 1: random turns up the 5 of spades, and " +
    "beginner the 5 of hearts. A tie, so war! random turns up the ace of clubs, and beginner the " +
    "8 of clubs. random takes 4 cards.");
  expect("Craps", caption(craps, 2).split("\n")[0],
    "Move 2 of 2. The dice show 3 and 4, making 7: a natural. beginner wins 1, and has 101.");
}

function checkSorting() {
  const page = open("pages/index.html");
  const column = index => [...page.querySelector("tbody").rows]
    .map(row => parseFloat(row.cells[index].textContent));
  const heading = page.querySelectorAll("th button")[3], values = column(3);
  expect("the grid's scores differ", new Set(values).size > 1, true);
  heading.click();
  expect("sorted by a test", column(3), values.sort((a, b) => b - a));
  heading.click();
  expect("sorted back", column(3), values.reverse());
}

function checkCrosstable() {
  const cells = [...open("match.html").querySelectorAll(".grid tbody tr:last-child .cell")];
  expect("crosstable cells", cells.length, 8);
  expect("lines of cells", new Set(cells.map(cell => cell.offsetTop)).size, 1);
}

onload = () => {
  try {
    document.querySelectorAll("iframe").forEach(checkLayout);
    [checkKeys, checkCaptions, checkSorting, checkCrosstable].forEach(check => check());
  } catch (error) {
    failures.push(error.stack);
  }
  document.body.textContent = ["", ...failures, `done ${checks}`, ""].join("\n");
};
