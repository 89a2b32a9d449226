// Pages come whole from the server, with all their words. This adds only what a page cannot do alone.
"use strict";
(() => {
  /** @param {Response} response @returns {Promise<Document>} */
  async function pageOf(response) {
    return new DOMParser().parseFromString(await response.text(), "text/html");
  }

  // The token must not stay in the address bar, nor may a reload send a form again.
  const address = document.body.dataset.address || "/";
  history.replaceState(null, "", address + location.hash);

  /**
   * Keeps each element with `data-live` as the server has it now.
   * @returns {Promise<void>}
   */
  async function refresh() {
    const parts = [...document.querySelectorAll("[data-live]")];
    if (parts.length === 0) return;
    const offline = /** @type {HTMLElement} */ (document.getElementById("offline"));
    try {
      // A redirect is left to the browser, as the notice that goes with it is shown only once.
      const response = await fetch(address, {redirect: "manual"});
      offline.hidden = response.status !== 403;
      const page = await pageOf(response);
      for (const part of offline.hidden ? parts : []) {
        const fresh = page.getElementById(part.id);
        if (!fresh || !fresh.hasAttribute("data-live")) return location.reload();
        update(part, fresh);
      }
    } catch (error) {
      offline.hidden = false;
    }
    setTimeout(refresh, 1000);
  }

  /**
   * Changes only what differs, so that the focus stays.
   * @param {Node} old
   * @param {Node} fresh
   * @returns {void}
   */
  function update(old, fresh) {
    if (old.isEqualNode(fresh)) return;
    if (old.childNodes.length !== fresh.childNodes.length || !old.cloneNode().isEqualNode(fresh.cloneNode())) {
      /** @type {ChildNode} */ (old).replaceWith(fresh.cloneNode(true));
      return;
    }
    [...old.childNodes].forEach((child, index) => update(child, fresh.childNodes[index]));
  }
  setTimeout(refresh, 300);

  const chooser = /** @type {HTMLDialogElement} */ (document.getElementById("chooser"));
  /** @type {HTMLInputElement | null} */
  let choosingFor = null;

  let wantedListing = "";

  /**
   * A slow share may answer after another folder was chosen, or the chooser was closed.
   * @param {string} listing
   * @returns {Promise<void>}
   */
  async function showFolder(listing) {
    const wasOpen = chooser.open;
    wantedListing = listing;
    const page = await pageOf(await fetch(listing));
    if (listing !== wantedListing || (wasOpen && !chooser.open)) return;
    chooser.replaceChildren(...page.querySelectorAll("main > h1, main > h1 ~ *"));
    if (!chooser.open) chooser.showModal();
    /** @type {HTMLElement | null} */ (chooser.querySelector("a, button"))?.focus();
  }

  document.addEventListener("click", (event) => {
    const target = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest("a, button"));
    if (!target) return;
    if (target.dataset.choose) {
      choosingFor = /** @type {HTMLInputElement} */ (target.previousElementSibling);
      showFolder(`/choose?${new URLSearchParams({kind: target.dataset.choose, in: choosingFor.value})}`);
    } else if (!chooser.contains(target) || !choosingFor) {
      return;
    } else if (target instanceof HTMLAnchorElement) {
      showFolder(target.href);
    } else {
      chooser.close();
      const earlier = choosingFor.matches("textarea") ? choosingFor.value : "";
      if (target.dataset.path) choosingFor.value = `${earlier}\n${target.dataset.path}`.trim();
      choosingFor.dispatchEvent(new Event("input", {bubbles: true}));
      choosingFor.focus();
    }
    event.preventDefault();
  });

  document.addEventListener("keydown", (event) => {
    const typing = /** @type {Element} */ (event.target).matches("input:not([type=checkbox]), select, textarea");
    if (typing || event.repeat || event.ctrlKey || event.altKey || event.metaKey || chooser.open) return;
    const keyed = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-key]")]);
    const target = keyed.find((element) => element.dataset.key?.toLowerCase() === event.key.toLowerCase());
    if (!target) return;
    event.preventDefault();
    target.click();
  });

  // Nothing typed is lost unasked: leaving a form marked `data-guard` that has changes needs a yes.
  const unsent = new Set(document.querySelectorAll("form[data-sent]"));
  document.addEventListener("input", (event) => {
    const form = /** @type {HTMLInputElement} */ (event.target).form;
    if (form) unsent.add(form);
  });
  document.addEventListener("submit", (event) => unsent.delete(/** @type {Element} */ (event.target)));
  addEventListener("beforeunload", (event) => {
    if (![...unsent].some((form) => form.querySelector("[data-guard]"))) return;
    event.preventDefault();
    event.returnValue = "unsent";
  });

  for (const problem of document.querySelectorAll(".problem")) problem.closest("details")?.setAttribute("open", "");
  /** @type {HTMLElement | null} */ (document.querySelector("[aria-invalid]"))?.focus();
})();
