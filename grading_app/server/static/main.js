/** Puts the grading screen on a Streamlit page. */

import { Screen } from "./screen.js";

/** @import {Setup} from "./types.js" */

/** Screens outlive their page, so that a rerun or a visit to another page loses nothing. @type {Map<string, Screen>} */
const screens = new Map();
/** @type {{screen: Screen, listeners: AbortController} | null} */
let mounted = null;
let mounts = 0;

/**
 * Streamlit calls this on every rerun and change of theme, without cleaning up in between.
 * @param {HTMLElement} parent
 * @param {Setup} setup
 * @returns {() => void} Takes the screen off the page.
 */
export function mount(parent, setup) {
  const screen = screens.get(setup.storage) ?? new Screen(setup);
  screens.set(setup.storage, screen);
  screen.setup = setup;
  if (mounted?.screen !== screen || screen.node.parentNode !== parent) {
    unmount();
    mounted = { screen, listeners: new AbortController() };
    parent.append(screen.node);
    screen.listen(mounted.listeners.signal);
    fillWindow(screen.node, mounted.listeners.signal);
  }
  screen.node.style.colorScheme = isLight(getComputedStyle(screen.node).color) ? "dark" : "light";
  screen.draw();
  const turn = ++mounts;
  return () => {
    if (turn === mounts) unmount();
  };
}

function unmount() {
  mounted?.screen.node.remove();
  mounted?.listeners.abort();
  mounted = null;
}

/** Tell the stylesheet how much of the window lies above the screen. @param {HTMLElement} node @param {AbortSignal} signal */
function fillWindow(node, signal) {
  const observer = new ResizeObserver(() => {
    let above = node.getBoundingClientRect().top;
    for (let outer = node.parentElement; outer; outer = outer.parentElement) above += outer.scrollTop;
    requestAnimationFrame(() => node.style.setProperty("--above", `${Math.ceil(above)}px`));
  });
  for (let outer = node.parentElement; outer; outer = outer.parentElement) observer.observe(outer);
  signal.addEventListener("abort", () => observer.disconnect());
}

/** @param {string} colour As computed: "rgb(250, 250, 250)". */
function isLight(colour) {
  const [red, green, blue] = (colour.match(/[\d.]+/g) ?? []).map(Number);
  return 0.3 * red + 0.59 * green + 0.11 * blue > 128;
}
