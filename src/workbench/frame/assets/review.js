// Zoom, the signer's name, and the figures that are measured after a page has come.
"use strict";
(() => {
  const MOST_ZOOM = 16;

  /** @param {HTMLElement} viewer @returns {void} */
  function makeZoomable(viewer) {
    const panes = /** @type {HTMLElement[]} */ ([...viewer.querySelectorAll(".pane")]);
    let zoom = 1;

    /**
     * Both images zoom together, and each is moved by itself, as their eyes lie at different places.
     * @param {number} wanted @param {number} x @param {number} y The point that stays, as shares of a pane.
     * @returns {void}
     */
    function zoomTo(wanted, x = 0.5, y = 0.5) {
      const next = Math.min(MOST_ZOOM, Math.max(1, wanted));
      const places = panes.map((pane) => ({
        left: ((pane.scrollLeft + x * pane.clientWidth) * next) / zoom - x * pane.clientWidth,
        top: ((pane.scrollTop + y * pane.clientHeight) * next) / zoom - y * pane.clientHeight,
      }));
      zoom = next;
      viewer.style.setProperty("--zoom", String(zoom));
      viewer.classList.toggle("zoomed", zoom > 1);
      panes.forEach((pane, index) => pane.scrollTo(places[index]));
    }

    viewer.addEventListener("click", (event) => {
      const wish = /** @type {Element} */ (event.target).closest("[data-view]")?.getAttribute("data-view");
      if (wish === "flip") viewer.classList.toggle("flipped");
      else if (wish) zoomTo(wish === "in" ? zoom * 2 : wish === "out" ? zoom / 2 : 1);
    });
    for (const pane of panes) {
      const image = /** @type {HTMLElement} */ (pane.firstElementChild);
      let dragged = 0;
      image.addEventListener("pointerdown", (event) => {
        dragged = 0;
        image.setPointerCapture(event.pointerId);
      });
      image.addEventListener("pointermove", (event) => {
        if (!image.hasPointerCapture(event.pointerId)) return;
        dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
        pane.scrollBy(-event.movementX, -event.movementY);
      });
      image.addEventListener("click", (event) => {
        const box = pane.getBoundingClientRect();
        if (dragged > 4) return;
        zoomTo(zoom > 1 ? 1 : 2, (event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height);
      });
    }
    const strips = /** @type {HTMLElement} */ (viewer.querySelector(".strips"));
    strips.addEventListener("pointermove", (event) => {
      strips.style.setProperty("--ruler", `${event.clientX - (strips.querySelector("img")?.getBoundingClientRect().left ?? 0)}px`);
    });
  }
  document.querySelectorAll(".viewer").forEach((viewer) => makeZoomable(/** @type {HTMLElement} */ (viewer)));

  /** @param {Element} bar @returns {void} */
  function helpToSign(bar) {
    const by = /** @type {HTMLInputElement} */ (bar.querySelector("[name=by]"));
    const why = /** @type {HTMLInputElement} */ (bar.querySelector("[name=why]"));
    const form = /** @type {HTMLFormElement} */ (by.form);
    by.value = by.value || (sessionStorage.getItem("by") ?? "");
    // A reason that was typed outlasts a look at another pair or page.
    const draft = `why ${form.action}`;
    why.value = why.value || (sessionStorage.getItem(draft) ?? "");
    why.addEventListener("input", () => sessionStorage.setItem(draft, why.value));
    by.addEventListener("input", () => sessionStorage.setItem("by", by.value));
    const reasons = /** @type {Element} */ (bar.querySelector("datalist"));
    if (reasons.childElementCount > 0) why.setAttribute("list", reasons.id);

    // A decision that lacks a name or a reason waits for it, and Enter then sends that decision and no other.
    /** @type {HTMLElement | null} */
    let waiting = null;
    bar.addEventListener("click", (event) => {
      const button = /** @type {Element} */ (event.target).closest("button");
      const lacking = !by.value.trim() ? by : !why.value.trim() && button?.value === "dismiss" ? why : null;
      if (!button || !lacking || (waiting === button && event.isTrusted)) return;
      event.preventDefault();
      waiting = button;
      lacking.focus();
    });
    for (const field of [by, why]) {
      field.addEventListener("keydown", (event) => {
        if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
        event.preventDefault();
        field.blur();
        if (event.key === "Escape") waiting = null;
        else waiting?.click();
      });
    }
    form.addEventListener("submit", () => sessionStorage.removeItem(draft));
  }
  document.querySelectorAll(".signing").forEach(helpToSign);

  document.addEventListener("keydown", (event) => {
    const typing = /** @type {Element} */ (event.target).matches("input:not([type=checkbox]), select, textarea");
    if (typing || event.ctrlKey || event.altKey || event.metaKey) return;
    if (event.key === "=") /** @type {HTMLElement | null} */ (document.querySelector("[data-view=in]"))?.click();
    const why = /** @type {HTMLElement | null} */ (document.querySelector(".signing [name=why]"));
    if (!why || event.key.toLowerCase() !== "r") return;
    event.preventDefault();
    why.focus();
  });

  /**
   * Work that has to wait answers with a page of its own, which is asked again.
   * @param {string} address
   * @returns {Promise<void>}
   */
  async function fetchFigures(address) {
    const shown = /** @type {HTMLElement} */ (document.getElementById("figures"));
    const response = await fetch(address);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.getElementById("figures");
    if (fresh) {
      shown.replaceChildren(...fresh.childNodes);
      if (fresh.dataset.more) await fetchFigures(fresh.dataset.more);
    } else if (page.getElementById("work")) {
      setTimeout(fetchFigures, 300, response.url);
    } else {
      shown.append(...page.querySelectorAll("main > .banner"));
    }
  }
  // Someone who only leafs through the suspicions should not queue a measurement for each.
  const figures = document.getElementById("figures");
  if (figures?.dataset.more) setTimeout(fetchFigures, "urgent" in figures.dataset ? 0 : 400, figures.dataset.more);

  const reading = document.getElementById("reading");
  if (reading && !document.querySelector("[aria-invalid]")) {
    reading.focus({preventScroll: true});
    reading.scrollIntoView();
  }
})();
