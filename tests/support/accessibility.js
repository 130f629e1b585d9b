// What accessibility.py asks of a page.
({
  unfold() {
    for (const fold of document.querySelectorAll("details")) {
      fold.removeAttribute("name");
      fold.open = true;
    }
  },

  async violations(options) {
    // Axe would pass over whatever lies under these.
    const bars = document.querySelectorAll(".top, .dock, .tabs, .totals, .in-reach");
    for (const bar of bars) bar.style.position = "static";
    const { violations } = await axe.run({ ...options, resultTypes: ["violations"], selectors: false });
    for (const bar of bars) bar.style.position = "";
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 150)}`));
  },

  misfits() {
    const big = (element) => {
      const { width, height } = element.getBoundingClientRect();
      return Math.min(width, height) > 43.5;
    };
    const inRunningText = (link) =>
      link.matches("a") &&
      getComputedStyle(link).display === "inline" &&
      link.closest("p, li, small, h2, h3, h4, blockquote")?.textContent.trim().length > link.textContent.trim().length;
    const faults = [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
      .filter((target) => target.checkVisibility() && !inRunningText(target))
      .filter((target) => ![target, ...(target.labels ?? [])].some(big))
      .map((target) => `under 44 px: ${target.outerHTML.slice(0, 150)}`);
    return document.documentElement.scrollWidth > innerWidth ? [...faults, "scrolls sideways"] : faults;
  },

  focus() {
    const focused = document.activeElement;
    if (focused === document.body) return { fault: "the focus is lost to the top of the page" };
    if (focused.tabIndex < 0) return { name: "" };
    const name = (focused.ariaLabel ?? (focused.labels?.[0] ?? focused).innerText).replace(/\s+/g, " ").trim();
    const { left, right, top, bottom } = focused.getBoundingClientRect();
    const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return (focused.closest("label") ?? focused).contains(onTop) ? { name } : { fault: `${name} is hidden` };
  },
})
