
// Keeps the drawing in view while it is scrolled, and adds search and zoom.
const canvas = document.querySelector(".canvas");
const ZOOM_STEP = 1.25, MIN_ZOOM = 0.05, MAX_ZOOM = 3;

function centre(layer, { vertically }) {
  const box = layer.getBoundingClientRect();
  const frame = canvas.getBoundingClientRect();
  canvas.scrollBy(
    box.left + box.width / 2 - frame.left - frame.width / 2,
    vertically ? box.top - frame.top - frame.height / 3 : 0,
  );
}

// A browser scrolls only far enough to touch the layer that a link names, or not sideways at all.
function showTarget() {
  const layer = canvas.querySelector(".layer:target");
  if (!layer) return;
  centre(layer, { vertically: true });
  canvas.scrollIntoView({ block: "nearest" });
}

function followWhileScrolling(layers) {
  let top = canvas.scrollTop;
  canvas.addEventListener("scroll", () => {
    if (top === canvas.scrollTop) return;
    top = canvas.scrollTop;
    const frame = canvas.getBoundingClientRect();
    const level = layers.map((layer) => [layer, layer.getBoundingClientRect()])
      .filter(([, box]) => box.bottom > frame.top && box.top < frame.bottom);
    const inView = level.some(([, box]) => Math.abs(box.left + box.right - frame.left - frame.right) < frame.width);
    if (level.length && !inView) centre(level[0][0], { vertically: false });
  });
}

function addZoom(svg) {
  const { width, height } = svg.viewBox.baseVal;
  let zoom = 1;
  const zoomTo = (wanted) => {
    const next = Math.min(Math.max(wanted, MIN_ZOOM), MAX_ZOOM);
    const x = (canvas.scrollLeft + canvas.clientWidth / 2) / canvas.scrollWidth;
    const y = (canvas.scrollTop + canvas.clientHeight / 2) / canvas.scrollHeight;
    zoom = next;
    svg.setAttribute("width", width * zoom);
    svg.setAttribute("height", height * zoom);
    canvas.scrollTo(x * canvas.scrollWidth - canvas.clientWidth / 2, y * canvas.scrollHeight - canvas.clientHeight / 2);
    document.getElementById("zoom-reset").textContent = `${Math.round(zoom * 100)}%`;
  };
  document.getElementById("zoom-in").onclick = () => zoomTo(zoom * ZOOM_STEP);
  document.getElementById("zoom-out").onclick = () => zoomTo(zoom / ZOOM_STEP);
  document.getElementById("zoom-reset").onclick = () => zoomTo(1);
  document.getElementById("zoom-fit").onclick = () => zoomTo(Math.min(1, canvas.clientWidth / width));
}

function addSearch(layers) {
  const input = document.getElementById("find");
  let found = [], position = 0;
  const goTo = (wanted) => {
    canvas.querySelector(".current")?.classList.remove("current");
    position = (wanted + found.length) % found.length;
    document.getElementById("found").textContent =
      found.length ? `${position + 1} of ${found.length}` : input.value.trim() && "No layer matches";
    if (!found.length) return;
    found[position].classList.add("current");
    centre(found[position], { vertically: true });
  };
  input.oninput = () => {
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    const title = (layer) => layer.firstElementChild.textContent.toLowerCase();
    found = layers.filter((layer) =>
      layer.classList.toggle("found", words.length > 0 && words.every((word) => title(layer).includes(word))));
    goTo(Math.max(0, found.findIndex((layer) => title(layer).includes(`. ${words[0]} (`))));
  };
  input.onkeydown = (event) => {
    if (event.key === "Enter") goTo(position + (event.shiftKey ? -1 : 1));
  };
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target === input) return;
    event.preventDefault();
    input.focus();
  });
}

if (canvas) {
  const layers = [...canvas.querySelectorAll(".layer")];
  document.querySelector(".tools").hidden = false;
  // The list of findings has the same links, so the drawing is a single tab stop.
  for (const link of canvas.querySelectorAll("a")) link.tabIndex = -1;
  const worst = canvas.querySelector(".layer.error") ?? canvas.querySelector(".layer.warning");
  if (!location.hash) centre(worst ?? layers[0], { vertically: true });
  const showTargetSoon = () => requestAnimationFrame(showTarget);
  addEventListener("load", showTargetSoon);
  addEventListener("hashchange", showTargetSoon);
  addEventListener("click", ({ target }) => target.closest("a") && showTargetSoon());
  followWhileScrolling(layers);
  addZoom(canvas.querySelector("svg"));
  addSearch(layers);
}
