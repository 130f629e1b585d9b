// Whatever keeps a stage from fitting its window, in words.
() => {
  const faults = [];
  const stage = document.querySelector(".the-stage");
  const named = (element) => (element.ariaLabel || element.textContent.trim() || element.name || element.className).slice(0, 40);
  const spills = (element) => element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
  const scrolls = (element) => getComputedStyle(element).overflowY === "auto" && spills(element);
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility() && !each.closest(".unseen"));

  if (spills(document.documentElement)) faults.push("the page scrolls");
  if (spills(stage)) faults.push(`the stage scrolls, by ${stage.scrollHeight - stage.clientHeight} px`);

  // A name that links in running text may be cut short with that text.
  for (const control of shown(":is(.the-stage, .dock) :is(button, a:not(:is(p, h2, li > span) > a), input, select, textarea, summary)")) {
    let box = control.parentElement;
    while (box && !scrolls(box)) box = box.parentElement;
    // What is in a box that scrolls is in reach if the box is.
    const needed = box && box !== stage && stage.contains(box) ? box : control;
    const { left, right, top, bottom } = needed.getBoundingClientRect();
    const covers = [top + 3, bottom - 3].map((y) => document.elementFromPoint((left + right) / 2, y));
    if (!covers.every((cover) => needed.contains(cover))) faults.push(`${named(control)} is covered`);
    if (control.matches(".dock button") && spills(control)) faults.push(`${named(control)} is cut`);
  }

  for (const element of shown(":is(.the-stage, .dock, .bar) *")) {
    const cutShort = getComputedStyle(element).textOverflow === "ellipsis" && spills(element);
    if (/…\s*…/.test(element.textContent) || (cutShort && element.textContent.includes("…"))) faults.push(`${named(element)} has two ellipses`);
    for (const text of [...element.childNodes].filter((node) => node instanceof Text)) {
      for (const { 0: word, index } of text.data.matchAll(/(?<!\w)[A-Za-z]{2,12}(?!\w)/g)) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const [first, ...rest] = range.getClientRects();
        if (rest.some(({ top }) => top > first.bottom - 4)) faults.push(`“${word}” is broken`);
      }
    }
  }
  return [...new Set(faults)];
};
