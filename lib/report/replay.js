// Turns the <figure> around this script into a player. lib/report/replay.c describes the data.
(figure => {
  const data = JSON.parse(figure.querySelector("script").textContent);
  const [picture, slider, caption] =
    ["svg", "input", "figcaption"].map(tag => figure.querySelector(tag));
  const last = data.steps.length - 1, scenes = [];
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

  function element([outline, fill, stroke, size, x, y, bold, fromLeft]) {
    const isLabel = x !== undefined;
    const shape = document.createElementNS(picture.namespaceURI, isLabel ? "text" : "path");
    const attributes = isLabel
      ? {transform: `translate(${x} ${y}) scale(${size / 100})`, y: 36, "font-size": 100,
         "font-weight": bold ? 700 : 400, "text-anchor": fromLeft ? "start" : "middle"}
      : {d: outline, stroke: stroke || "none", "stroke-width": size};
    for (const name in attributes) shape.setAttribute(name, attributes[name]);
    shape.setAttribute("fill", fill || "none");
    if (isLabel) shape.textContent = outline;
    return shape;
  }

  function show(step) {
    slider.value = at = Math.max(0, Math.min(step, last));
    const [mover, move, ...scores] = data.steps[at], shapes = document.createDocumentFragment();
    for (const number of sceneAt(at)) shapes.append(element(data.shapes[number]));
    picture.replaceChildren(shapes);
    caption.textContent = (at ? `${at} of ${last}. ${data.names[mover - 1]}: ${move}` : "The start")
      + "\n" + (at == last ? data.outcome
        : scores.slice(0, data.seats).map((score, i) => `${data.names[i]} ${score}`).join(", "));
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

  const go = step => { stop(); show(step); };
  const actions = {First: () => go(0), Back: () => go(at - 1), Play: toggle,
                   Next: () => go(at + 1), Last: () => go(last)};
  const buttons = Object.entries(actions).map(([textContent, onclick]) =>
    Object.assign(document.createElement("button"), {textContent, onclick}));
  slider.after(...buttons);
  slider.max = last;
  slider.oninput = () => go(+slider.value);
  show(last);
})(document.currentScript.parentNode);
