// Turns each figure of class "replay" into a player. lib/report/replay.c describes the data.
(() => {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  function makeShape(tag, attributes) {
    const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const name in attributes) shape.setAttribute(name, attributes[name]);
    return shape;
  }

  function drawShape([outline, fill, stroke, size, x, y, bold, fromLeft]) {
    if (x === undefined)
      return makeShape("path",
        {d: outline, fill: fill || "none", stroke: stroke || "none", "stroke-width": size});
    const label = makeShape("text", {
      transform: `translate(${x} ${y}) scale(${size / 100})`, y: 36, "font-size": 100,
      "font-weight": bold ? 700 : 400, "text-anchor": fromLeft ? "start" : "middle",
      fill: fill || "none"});
    label.textContent = outline;
    return label;
  }

  // A frame around a move's place on the board, on a white edge so that it shows on any colour.
  function drawFrame([x, y, width, height], colour, dashes) {
    const box = {x, y, width, height, rx: Math.min(width, height) / 6, fill: "none",
                 "vector-effect": "non-scaling-stroke", "stroke-linecap": "butt"};
    return [makeShape("rect", {...box, stroke: "#fff", "stroke-width": 7}),
            makeShape("rect", {...box, stroke: colour, "stroke-width": 4, "stroke-dasharray": dashes})];
  }

  // Returns the replay's actions by key.
  function start(figure) {
    const data = JSON.parse(figure.querySelector("script").textContent), blunder = data.blunder;
    const picture = figure.querySelector("svg"), caption = figure.querySelector("figcaption");
    const last = data.steps.length - 1, scenes = [];
    const slider = make("input", {type: "range", max: last, oninput: () => go(+slider.value)});
    const remarks = make("pre", {className: "words remarks"});
    let at = last, timer = 0;

    function sceneAt(step) {
      while (scenes.length <= step) {
        const edits = data.steps[scenes.length], before = scenes[scenes.length - 1], scene = [];
        for (let i = 4; i < edits.length; i++) {
          if (edits[i] >= 0) scene.push(edits[i]);
          else for (let left = -edits[i], from = edits[++i]; left--;) scene.push(before[from++]);
        }
        scenes.push(scene);
      }
      return scenes[step];
    }

    function describe(step) {
      const [mover, move] = data.steps[step], name = data.names[mover - 1];
      const isRandom = step <= data.opening && mover > 0 && mover <= 2;
      const lines = [step ? `Move ${step} of ${last}.` : "The start."];
      if (isRandom) lines[0] += " A random opening move, which no player chose:";
      if (move) lines[0] += data.captioned || isRandom ? ` ${move}` : ` ${name}: ${move}`;
      if (step + 1 == blunder?.step)
        lines.push(`Next comes ${blunder.move} (red frame); ${blunder.better} (dashed) is better.`);
      if (step == blunder?.step) lines.push(`This move cost most; ${blunder.better} was better.`);
      if (step == last) lines.push(`Result: ${data.outcome}`);
      return lines.join("\n");
    }

    function show(step) {
      slider.value = at = Math.max(0, Math.min(step, last));
      const shapes = document.createDocumentFragment();
      for (const number of sceneAt(at)) shapes.append(drawShape(data.shapes[number]));
      if (at + 1 == blunder?.step && blunder.places.length == 2)
        shapes.append(...drawFrame(blunder.places[0], "#d0202a", "none"),
                      ...drawFrame(blunder.places[1], "#0a58ca", "7 5"));
      picture.replaceChildren(shapes);
      caption.textContent = describe(at);
      // A player that forfeits has remarks on a move after the last.
      remarks.textContent = data.remarks.filter(([move]) => Math.min(move, last) == at)
        .map(([move, line]) => move > last ? `Then, ${line}` : line).join("\n");
      figure.querySelectorAll(".players b").forEach((b, i) => b.textContent = data.steps[at][2 + i]);
    }

    function stop() {
      clearInterval(timer);
      timer = 0;
      buttons[2].textContent = "Play";
    }

    function toggle() {
      if (timer) return stop();
      if (at == last) show(0);
      buttons[2].textContent = "Pause";
      timer = setInterval(() => at < last ? show(at + 1) : stop(), last > 400 ? 120 : 600);
    }

    function go(step) {
      stop();
      show(step);
    }

    // A stretch of the slider.
    const mark = (from, to, colour) => make("span", {style:
      `left: ${100 * from / last}%; width: ${100 * (to - from) / last}%; background: var(${colour})`});

    const actions = {First: () => go(0), Back: () => go(at - 1), Play: toggle,
                     Next: () => go(at + 1), Last: () => go(last)};
    const buttons =
      Object.entries(actions).map(([textContent, onclick]) => make("button", {textContent, onclick}));
    const marks = make("div", {className: "marks"}), bar = make("div", {className: "buttons"});
    bar.append(...buttons);
    if (data.opening) marks.append(mark(0, data.opening, "--quiet"));
    if (blunder) {
      marks.append(mark(blunder.step - 1, blunder.step, "--bad"));
      figure.querySelector(".blunder")
        .append(make("button", {textContent: "Show", onclick: () => go(blunder.step - 1)}));
    }
    slider.setAttribute("aria-label", "Move");
    picture.after(slider, marks, bar);
    caption.after(remarks);
    figure.tabIndex = -1;
    show(last);
    return {ArrowLeft: actions.Back, ArrowRight: actions.Next, Home: actions.First, End: actions.Last};
  }

  // The keys go to the replay that was clicked or focused last. Focus alone would not do, since
  // Safari gives none to a button.
  let keys;
  for (const figure of document.querySelectorAll("figure.replay")) {
    const own = start(figure);
    keys ??= own;
    for (const type of ["click", "focusin"]) figure.addEventListener(type, () => keys = own);
  }
  document.addEventListener("keydown", event => {
    const scrolls = !event.key.startsWith("Arrow") && !document.activeElement.closest(".replay");
    if (!keys?.[event.key] || scrolls || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  });
})();
