// A wide net would open on its empty top-left corner: start at the gravest layer, or the first.
const canvas = document.querySelector(".canvas");
if (canvas && !location.hash) {
  const layer = canvas.querySelector(".layer.error") ?? canvas.querySelector(".layer");
  const box = layer.getBoundingClientRect();
  const frame = canvas.getBoundingClientRect();
  canvas.scrollBy(
    box.left + box.width / 2 - frame.left - frame.width / 2,
    box.top - frame.top - frame.height / 3,
  );
}
