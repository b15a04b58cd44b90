// Adds the controls to the cases of a page: the playback of each game, and a button to copy each input.
/* global PAGE, say, one, all, element, button, unpack, moveBoard */
/* exported addCaseControls */
"use strict";

const TICK_MS = 250;
const SPEEDS = [1, 4, 16, 64];

/**
 * One game on the page, with its board and its list of events.
 * @typedef {{ figure: HTMLElement, recording: Recording, divergence: number | null }} GameScreen
 */

/** @param {ParentNode} root */
function addCaseControls(root) {
  for (const player of all(".player", root)) addPlayback(player);
  for (const input of all(".input", root)) addCopyButton(input);
}

/**
 * If clipboard access is denied, the button only selects the input.
 * @param {HTMLElement} input
 */
function addCopyButton(input) {
  const copy = button(say("Copy"), "copy", async () => {
    try {
      await navigator.clipboard.writeText(input.textContent ?? "");
      copy.textContent = say("Copied");
    } catch {
      getSelection()?.selectAllChildren(input);
      copy.textContent = say("Selected");
    }
  });
  input.after(copy);
}

/**
 * @param {HTMLElement} figure
 * @returns {GameScreen}
 */
function screenOf(figure) {
  const { game, divergence } = figure.dataset;
  return { figure, recording: unpack(PAGE.games[Number(game)]), divergence: divergence ? Number(divergence) : null };
}

/**
 * @param {GameScreen} screen
 * @param {number} second
 */
function showOnScreen({ figure, recording }, second) {
  moveBoard(one(".board", figure), recording, second);
  const lines = all(".events li", figure);
  const { eventSeconds, eventTexts, texts } = recording;
  const latest = [...eventSeconds.keys()].filter((event) => eventSeconds[event] <= second).slice(-lines.length);
  for (const [index, line] of lines.entries()) {
    const event = latest[index];
    const time = eventSeconds[event];
    line.children[0].textContent = String(time ?? "");
    line.children[1].textContent = texts[eventTexts[event]] ?? "";
    line.classList.toggle("now", time === second);
  }
}

/** @param {HTMLElement} player */
function addPlayback(player) {
  const [right, ...mistakes] = all("figure", player).map(screenOf);
  const clock = one(".clock", player);
  const slider = element("input", { type: "range", min: 0, "aria-label": say("Second") });
  const speed = element("select", { "aria-label": say("Speed") },
    SPEEDS.map((times) => element("option", { value: times }, [`${times}×`])));
  let mistaken = mistakes.at(0);
  let second = 0;
  let timer = 0;
  const lastSecond = () => Math.max(right.recording.last, mistaken?.recording.last ?? 0);
  const keySecond = () => mistaken?.divergence ?? lastSecond();

  /** @param {number} wanted */
  const show = (wanted) => {
    const last = lastSecond();
    second = Math.max(0, Math.min(wanted, last));
    slider.max = String(last);
    slider.value = String(second);
    const isFirstDifference = second === mistaken?.divergence;
    clock.textContent = isFirstDifference ? say("ClockAtDifference", { second, last }) : say("Clock", { second, last });
    toDifference.hidden = (mistaken?.divergence ?? null) === null;
    showOnScreen(right, second);
    if (mistaken) showOnScreen(mistaken, second);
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
    if (second === lastSecond() || !player.isConnected) pause();
  };
  const toggle = () => {
    if (timer) return pause();
    if (second === lastSecond()) show(0);
    play.textContent = say("Pause");
    timer = setInterval(tick, TICK_MS);
  };
  const play = button(say("Play"), "play", toggle);
  const toDifference = button(say("FirstDifference"), "divergence", () => go(keySecond()));
  slider.addEventListener("input", () => go(Number(slider.value)));

  const controls = element("div", { class: "controls" }, [
    button(say("Start"), "start", () => go(0)),
    button(say("Back"), "back", () => go(second - 1)),
    play,
    button(say("Step"), "step", () => go(second + 1)),
    button(say("End"), "end", () => go(lastSecond())),
    toDifference,
    speed,
  ]);
  clock.before(controls, slider);
  player.append(element("p", { class: "hint keys" }, [say("Keys")]));
  if (mistakes.length > 1) {
    addMistakeMenu(player, mistakes, (chosen) => {
      mistaken = chosen;
      go(keySecond());
    });
  }
  addKeys(player, {
    " ": toggle,
    ArrowLeft: () => go(second - 1),
    ArrowRight: () => go(second + 1),
    Home: () => go(0),
    End: () => go(lastSecond()),
  });
  show(Number(player.dataset.second ?? keySecond()));
}

/**
 * Lets the reader choose which of several mistakes is shown beside the right game.
 * @param {HTMLElement} player
 * @param {GameScreen[]} mistakes
 * @param {(chosen: GameScreen) => void} onChoice
 */
function addMistakeMenu(player, mistakes, onChoice) {
  const options = mistakes.map(({ figure }) => element("option", {}, [one("figcaption", figure).textContent]));
  const menu = element("select", { class: "mistake", "aria-label": say("MistakeMenu") }, options);
  menu.addEventListener("input", () => {
    for (const [index, difference] of all(".difference", player).entries()) {
      difference.hidden = index !== menu.selectedIndex;
      mistakes[index].figure.hidden = difference.hidden;
    }
    onChoice(mistakes[menu.selectedIndex]);
  });
  player.prepend(menu);
}

/**
 * Makes the player take the focus, and act on these keys.
 * @param {HTMLElement} player
 * @param {Record<string, () => void>} actions
 */
function addKeys(player, actions) {
  player.tabIndex = 0;
  player.setAttribute("role", "group");
  player.setAttribute("aria-label", say("Replay"));
  player.addEventListener("keydown", (event) => {
    // Space presses a focused button, and a menu needs all its keys.
    const isForControl = event.target instanceof HTMLSelectElement
      || (event.target instanceof HTMLButtonElement && event.key === " ");
    const isForBrowser = event.altKey || event.ctrlKey || event.metaKey;
    if (isForControl || isForBrowser || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  });
}
