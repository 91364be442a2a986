// The <gpu-breakeven> element, which runs on the host's page.

import { safeHref } from "./call-to-action.js";

const TAG = "gpu-breakeven";
const ATTRIBUTES = ["calculator", "inputs", "lock", "accent", "cta-label", "cta-href"];
const page = new URL("embed.html", /** @type {HTMLScriptElement} */ (document.currentScript).src);

class Calculator extends HTMLElement {
  static observedAttributes = ATTRIBUTES;

  /** @type {HTMLIFrameElement | undefined} */
  frame;

  /** @param {MessageEvent} event */
  receive = ({ origin, source, data }) => {
    if (origin !== page.origin || !this.frame || source !== this.frame.contentWindow) return;
    if (data?.height > 0) this.frame.style.height = `${data.height}px`;
    if (data?.result) this.dispatchEvent(new CustomEvent("result", { detail: data.result, bubbles: true, composed: true }));
  };

  connectedCallback() {
    addEventListener("message", this.receive);
    this.show();
  }

  disconnectedCallback() {
    removeEventListener("message", this.receive);
  }

  attributeChangedCallback() {
    if (this.frame) this.show();
  }

  /** Makes a new frame each time, since a new address in an old one would add to the history. */
  show() {
    const settings = new URLSearchParams({ origin: location.origin });
    for (const name of ATTRIBUTES) settings.set(name, this.getAttribute(name) ?? "");
    const href = settings.get("cta-href");
    if (href) settings.set("cta-href", safeHref(href, document.baseURI) ?? "refused");

    const frame = document.createElement("iframe");
    Object.assign(frame, { title: this.title || "GPU break-even calculator", loading: "lazy", src: `${page}#${settings}` });
    Object.assign(frame.style, {
      display: "block",
      width: "100%",
      height: this.frame?.style.height ?? "640px",
      border: "0",
      borderRadius: "12px",
    });
    if (getComputedStyle(this).display === "inline") this.style.display = "block";
    this.replaceChildren((this.frame = frame));
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, Calculator);
