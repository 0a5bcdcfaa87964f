// The page reads and follows links without this. It adds zoom, gives a tap to the nearest target, and keeps
// the map on the place being read.
(() => {
  const ZOOM_STEP = 1.5;
  const MOST_ZOOM = 12;
  const LINE_STEPS = 64;

  /** @param {string} id */
  const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const [pane, sheet] = [part("window"), part("sheet")];
  let zoom = 1;

  /** Zooms about the middle of the pane. @param {number} by */
  function zoomBy(by) {
    const [view, before] = [pane.getBoundingClientRect(), sheet.getBoundingClientRect()];
    const [x, y] = [view.left + view.width / 2, view.top + view.height / 2];
    zoom = Math.min(Math.max(zoom * by, 1), MOST_ZOOM);
    sheet.style.setProperty("--zoom", String(zoom));
    const after = sheet.getBoundingClientRect();
    const grown = after.width / before.width;
    pane.scrollBy(after.left + (x - before.left) * grown - x, after.top + (y - before.top) * grown - y);
  }

  /** Marks the place that the address names, and brings it into view. */
  function follow() {
    sheet.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const spot = sheet.querySelector(`a[href="${CSS.escape(location.hash)}"]`);
    if (!spot) return;
    spot.setAttribute("aria-current", "location");
    /** @type {HTMLInputElement} */ (part(spot.closest(".hexmap") ? "show-hexes" : "show-topo")).checked = true;
    const [view, box] = [pane.getBoundingClientRect(), spot.getBoundingClientRect()];
    if (box.top < view.top || box.bottom > view.bottom || box.left < view.left || box.right > view.right) {
      spot.scrollIntoView({ block: "center", inline: "center" });
    }
  }

  /**
   * How far a tap is from a shape: 0 at the middle of a label or a stance and 1 at its edge. A line is further.
   * @param {Element} shape @param {MouseEvent} tap
   */
  function remoteness(shape, { clientX: x, clientY: y }) {
    if (shape instanceof SVGPolylineElement) {
      const [length, toScreen] = [shape.getTotalLength(), shape.getScreenCTM() ?? undefined];
      const points = Array.from({ length: LINE_STEPS + 1 }, (_, n) => shape.getPointAtLength((length * n) / LINE_STEPS));
      const shown = points.map((point) => DOMPoint.fromPoint(point).matrixTransform(toScreen));
      return 1 + Math.min(...shown.map((point) => Math.hypot(point.x - x, point.y - y)));
    }
    const { left, top, width, height } = shape.getBoundingClientRect();
    return 2 * Math.max(Math.abs((x - left) / width - 0.5), Math.abs((y - top) / height - 0.5));
  }

  /** The topo's targets overlap, and the topmost need not be the one that was meant. @param {MouseEvent} tap */
  function openNearest(tap) {
    const isKeyboard = tap.detail === 0;
    const under = document.elementsFromPoint(tap.clientX, tap.clientY).filter((shape) => shape.matches(".topo a > *"));
    if (isKeyboard || under.length < 2) return;
    const nearest = under.reduce((best, shape) => (remoteness(shape, tap) < remoteness(best, tap) ? shape : best));
    tap.preventDefault();
    location.hash = nearest.parentElement?.getAttribute("href") ?? "";
  }

  sheet.addEventListener("click", openNearest);
  part("zoom-in").addEventListener("click", () => zoomBy(ZOOM_STEP));
  part("zoom-out").addEventListener("click", () => zoomBy(1 / ZOOM_STEP));
  addEventListener("hashchange", follow);
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "+" || event.key === "=") zoomBy(ZOOM_STEP);
    if (event.key === "-") zoomBy(1 / ZOOM_STEP);
    if (event.key === "Escape") /** @type {SVGElement | null} */ (sheet.querySelector("[aria-current]"))?.focus();
  });
  follow();
})();
