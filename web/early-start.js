// The start page's example can be used before the app has loaded. This keeps what the user does, and passes it on.

/** @type {(blank: HTMLInputElement | HTMLSelectElement, hadFocus: boolean) => void} */
function retype(blank, hadFocus) {
  const live = /** @type {typeof blank | null} */ (document.querySelector(`.sentence [name=${blank.name}]`));
  if (!live) return;
  if (hadFocus) live.focus();
  if (live.value !== blank.value) {
    live.value = blank.value;
    for (const kind of ["input", "change"]) live.dispatchEvent(new Event(kind, { bubbles: true }));
  }
  if (hadFocus && live instanceof HTMLInputElement && blank instanceof HTMLInputElement) {
    live.setSelectionRange(blank.selectionStart, blank.selectionEnd);
  }
}

/** @type {(page: HTMLElement) => () => void} Gives what passes all that the user did on to the app. */
export function followTheUser(page) {
  const blanks = /** @type {NodeListOf<HTMLInputElement>} */ (page.querySelectorAll("[name]"));
  const links = [...page.querySelectorAll("a")];
  /** @type {{ focused?: EventTarget | null, followed?: number, isEdited?: boolean }} */
  const user = {};

  page.addEventListener("focusin", ({ target }) => (user.focused = target));
  page.addEventListener("input", () => {
    user.isEdited = true;
    const verdict = Object.assign(document.createElement("p"), { className: "verdict muted", textContent: "Working it out…" });
    page.querySelector(".verdict")?.replaceWith(verdict);
    page.querySelector(".ask > .stack")?.classList.add("outdated");
    page.querySelectorAll("[data-output]").forEach((figure) => figure.removeAttribute("data-output"));
  });
  // A link's address holds the example, and not what was typed.
  links.forEach((link, place) =>
    link.addEventListener("click", (event) => {
      if (!user.isEdited || link.target) return;
      event.preventDefault();
      user.followed = place;
    }),
  );
  /** @param {DragEvent} event */
  const holdFiles = (event) => {
    event.preventDefault();
    // The app listens before it is on screen, and would take the files twice.
    event.stopImmediatePropagation();
    if (event.type === "drop") for (const file of event.dataTransfer?.files ?? []) dropped.items.add(file);
  };
  const [dropped, listening] = [new DataTransfer(), new AbortController()];
  addEventListener("dragover", holdFiles, listening);
  addEventListener("drop", holdFiles, listening);

  return () => {
    listening.abort();
    for (const blank of blanks) retype(blank, blank === user.focused);
    if (user.followed !== undefined) /** @type {HTMLElement | undefined} */ (document.querySelectorAll(".start a")[user.followed])?.click();
    if (dropped.files.length > 0) dispatchEvent(new DragEvent("drop", { dataTransfer: dropped }));
  };
}
