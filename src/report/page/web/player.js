// The page's replay player: one board or two, their events, and the controls.
/* global say, element, button, unpack, drawBoard */
/* exported makePlayer */
"use strict";

const TICK_MS = 250;
const SPEEDS = [1, 4, 16, 64];
const EVENTS_SHOWN = 5;

/**
 * Makes one board with its title and its latest events.
 * @param {string} title
 * @param {RecordingJson} json
 * @returns {{ node: HTMLElement, show: (second: number) => void }}
 */
function makeScreen(title, json) {
  const recording = unpack(json);
  const picture = element("div");
  const events = element("ol", { class: "events" });
  /** @param {number} second */
  const show = (second) => {
    const latest = recording.events.filter(([time]) => time <= second).slice(-EVENTS_SHOWN);
    picture.replaceChildren(drawBoard(recording, second));
    events.replaceChildren(...latest.map(([time, text]) =>
      element("li", time === second ? { class: "now" } : {}, [element("span", {}, [`${time}`]), text])));
  };
  return { node: element("figure", {}, [element("figcaption", {}, [title]), picture, events]), show };
}

/**
 * Makes the player. It opens at `start`, or else at the first difference, or else at the end.
 * @param {RecordingJson} right
 * @param {Mistaken | null} mistaken
 * @param {number | null} start
 * @returns {HTMLElement}
 */
function makePlayer(right, mistaken, start) {
  const screens = [makeScreen(say("RightGame"), right)];
  if (mistaken) screens.push(makeScreen(say("WithMistake", { name: mistaken.name }), mistaken.recording));
  const last = Math.max(right.last, mistaken?.recording.last ?? 0);
  const divergence = mistaken?.divergence ?? null;
  const slider = element("input", { type: "range", min: 0, max: last, "aria-label": say("Second") });
  const clock = element("output");
  const speed = element("select", { "aria-label": say("Speed") },
    SPEEDS.map((times) => element("option", { value: times }, [`${times}×`])));
  let second = 0;
  let timer = 0;

  /** @param {number} wanted */
  const show = (wanted) => {
    second = Math.max(0, Math.min(wanted, last));
    slider.value = String(second);
    clock.value = second === divergence ? say("ClockAtDifference", { second, last }) : say("Clock", { second, last });
    for (const screen of screens) screen.show(second);
  };
  const pause = () => {
    clearInterval(timer);
    timer = 0;
    play.textContent = say("Play");
  };
  /** @param {number} wanted */
  const go = (wanted) => {
    pause();
    show(wanted);
  };
  const tick = () => {
    show(second + Number(speed.value));
    if (second === last || !player.isConnected) pause();
  };
  const toggle = () => {
    if (timer) return pause();
    if (second === last) show(0);
    play.textContent = say("Pause");
    timer = setInterval(tick, TICK_MS);
  };
  const play = button(say("Play"), "play", toggle);
  slider.addEventListener("input", () => go(Number(slider.value)));

  const player = element("div", { class: "player", tabindex: 0, role: "group", "aria-label": say("Replay") }, [
    element("div", { class: "controls" }, [
      button(say("Start"), "start", () => go(0)),
      button(say("Back"), "back", () => go(second - 1)),
      play,
      button(say("Step"), "step", () => go(second + 1)),
      button(say("End"), "end", () => go(last)),
      divergence === null ? null : button(say("FirstDifference"), "divergence", () => go(divergence)),
      speed,
      clock,
    ]),
    slider,
    element("div", { class: "screens" }, screens.map((screen) => screen.node)),
    element("p", { class: "hint" }, [say("Keys")]),
  ]);

  /** @type {Record<string, () => void>} */
  const keys = {
    " ": toggle,
    ArrowLeft: () => go(second - 1),
    ArrowRight: () => go(second + 1),
    Home: () => go(0),
    End: () => go(last),
  };
  player.addEventListener("keydown", (event) => {
    const isBrowserKey = event.target === speed || event.altKey || event.ctrlKey || event.metaKey;
    if (isBrowserKey || !Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    keys[event.key]();
  });
  // Without this, releasing Space would also click the focused button.
  player.addEventListener("keyup", (event) => {
    if (event.key === " " && event.target !== speed) event.preventDefault();
  });

  show(start ?? divergence ?? last);
  return player;
}
