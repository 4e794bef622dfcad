// The connection check, on the student's device. The server records what reaches it by itself.
// It has to run in browsers that are too old for the rest, so it is written in ES5.

var path = "/check/" + document.body.getAttribute("data-ticket");
var steps = { script: null, game: null, lessons: null, cookie: null, socket: null };

function mark(step, well) {
  var label = document.getElementById(step);
  label.textContent = label.getAttribute(well ? "data-well" : "data-failed");
}

function record(news) {
  for (var step in news) {
    if (steps[step] === false) continue;
    steps[step] = news[step];
    mark(step, news[step]);
  }
  if (steps.cookie !== null && steps.socket !== null) conclude();
}

function conclude() {
  var through = steps.cookie && steps.socket;
  var result = document.getElementById("result");
  result.style.background = !through || !steps.game ? "#fde7e5" : steps.lessons ? "#e0f5e8" : "#fff4cf";
  if (!steps.game) result.textContent = "This browser is too old. The teacher's screen says what to do.";
  else if (!through) result.textContent = "Something was blocked. The teacher's screen says what to do.";
  else if (!steps.lessons) result.textContent = "This device can play, but its browser is too old for the lessons.";
  else result.textContent = "Everything got through. You can close this page.";
}

record({ script: true, game: browserCan.game, lessons: browserCan.lessons });
var query = "?game=" + browserCan.game + "&lessons=" + browserCan.lessons;

setTimeout(function () {
  for (var step in steps) if (steps[step] === null) mark(step, false);
  conclude();
}, Number(document.body.getAttribute("data-wait")) * 1000);

var request = new XMLHttpRequest();
request.onload = function () {
  if (request.status === 200) record(JSON.parse(request.responseText));
};
request.open("POST", path + query);
request.send();

var socket = new WebSocket("ws" + location.protocol.slice(4) + "//" + location.host + path + query);
socket.onmessage = function (event) {
  var news = JSON.parse(event.data);
  record(news);
  if (!news.socket) socket.send("here");
};
