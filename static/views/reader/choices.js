// A row of buttons that is kept from frame to frame, so that focus stays where it is.

import { make, setText } from "../dom.js";

/**
 * @param {HTMLElement} group
 * @param {string[]} labels
 * @param {(index: number) => void} choose
 */
export function showChoices(group, labels, choose) {
  const buttons = [...group.querySelectorAll("button")];
  for (const spare of buttons.splice(labels.length)) spare.remove();
  while (buttons.length < labels.length) buttons.push(group.appendChild(make("button")));
  for (const [index, button] of buttons.entries()) {
    setText(button, labels[index]);
    button.onclick = () => choose(index);
  }
  return buttons;
}
