// One slide at a time. The address holds its number, so that the plan can link to it.

const slides = [...document.querySelectorAll(".slide")];
const within = (number) => Math.min(slides.length, Math.max(1, number));
const current = () => within(parseInt(location.hash.slice(1)) || 1);

function draw() {
  slides.forEach((slide, index) => slide.classList.toggle("current", index + 1 === current()));
  document.getElementById("place").textContent = `${current()} of ${slides.length}`;
}

// Some computers have wider fonts, which would push a full slide over its edge.
function fit(body) {
  body.parentElement.classList.add("current");
  const spills = () => body.scrollHeight > body.clientHeight || body.scrollWidth > body.clientWidth;
  for (let percent = 98; percent >= 70 && spills(); percent -= 2) body.style.fontSize = `${percent}%`;
}

function move(by) {
  history.replaceState(null, "", `#${within(current() + by)}`);
  draw();
}

// A presenter's clicker sends Page Up and Page Down.
const KEYS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, End: Infinity, ArrowLeft: -1, ArrowUp: -1, PageUp: -1, Home: -Infinity };

addEventListener("keydown", (event) => {
  const pressesButton = event.key === " " && document.activeElement.closest("button");
  if (event.key in KEYS && !pressesButton && !event.altKey && !event.metaKey) {
    event.preventDefault();
    move(KEYS[event.key]);
  }
});
addEventListener("hashchange", draw);
document.getElementById("back").onclick = () => move(-1);
document.getElementById("next").onclick = () => move(1);
document.getElementById("full").onclick = () => {
  document.getElementById("full").blur();
  // eslint-disable-next-line compat/compat -- slides are shown from the teacher's computer
  return document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
};
document.querySelectorAll(".slide .body").forEach(fit);
draw();
