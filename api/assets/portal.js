// What the pages gain from a script: previews of citations, forms that update as they change, and corrections.

const root = document.documentElement.dataset.root ?? "./";

/**
 * The title and the first words of what a citation leads to.
 * @param {HTMLAnchorElement} link
 * @returns {Promise<[string, string]>}
 */
async function passageOf(link) {
  const href = link.getAttribute("href") ?? "";
  if (href.startsWith("#")) {
    const blocks = document.getElementById(decodeURIComponent(href.slice(1)))?.querySelectorAll("h2, h3, h4, h5, h6, p") ?? [];
    const words = [...blocks].map((block) => block.textContent).join(" ");
    return ["In this document", words.length > 500 ? `${words.slice(0, 500)} …` : words];
  }
  const reply = await fetch(`${root}api/passages/${href.slice(`${root}id/`.length)}`);
  if (!reply.ok) return [link.title, ""];
  const { work, provision, text } = await reply.json();
  return [[work.title ?? work.id, provision, work.date].filter(Boolean).join(", "), text];
}

function previewCitations() {
  const [preview, title, words] = ["div", "b", "p"].map((name) => document.createElement(name));
  Object.assign(preview, { id: "preview", role: "tooltip", hidden: true });
  preview.append(title, words);
  document.querySelector("main")?.append(preview);
  /** @type {Element | null} */
  let current = null;

  /** @param {Event} event */
  async function follow({ target }) {
    if (!(target instanceof Element) || preview.contains(target)) return;
    const link = target.closest("a.citation");
    if (link === current) return;
    current = link;
    preview.hidden = true;
    // The pointer may only be passing.
    await new Promise((resume) => setTimeout(resume, 150));
    if (!(link instanceof HTMLAnchorElement) || link !== current) return;
    const passage = await passageOf(link);
    if (link !== current) return;
    [title.textContent, words.textContent] = passage;
    preview.hidden = false;
    const { left, bottom } = link.getBoundingClientRect();
    const furthest = document.documentElement.clientWidth - preview.offsetWidth - 8;
    preview.style.left = `${Math.max(0, Math.min(left, furthest)) + scrollX}px`;
    preview.style.top = `${bottom + scrollY}px`;
  }
  addEventListener("pointerover", follow);
  addEventListener("focusin", follow);
  addEventListener("keydown", ({ key }) => (preview.hidden ||= key === "Escape"));
}

/**
 * Gets a page again, and puts one of its elements in place of the one shown.
 * @param {string} url
 * @param {string} selector
 * @param {AbortSignal} [signal]
 */
async function refresh(url, selector, signal) {
  const reply = await fetch(url, { signal, headers: { accept: "text/html" } });
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const fresh = page.querySelector(selector) ?? page.querySelector("main");
  document.querySelector(selector)?.replaceChildren(...(fresh?.childNodes ?? []));
}

/** @param {HTMLFormElement} form */
function updateAsItChanges(form) {
  let running = new AbortController();
  form.addEventListener("input", async () => {
    running.abort();
    const { signal } = (running = new AbortController());
    const url = `?${new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]))}`;
    try {
      await refresh(url, form.dataset.updates ?? "main", signal);
      history.replaceState(null, "", url);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  });
}

/** @param {HTMLDialogElement} dialog */
function correctLinks(dialog) {
  const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
  const problem = /** @type {HTMLElement} */ (form.querySelector(".error"));
  const editing = /** @type {HTMLInputElement} */ (document.getElementById("editing"));
  /** @param {string} name */
  const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  /** @type {number | undefined} */
  let start;
  editing.closest("p")?.removeAttribute("hidden");

  document.querySelector("article")?.addEventListener("click", (event) => {
    const selected = String(getSelection()).trim();
    const mention = !selected && event.target instanceof Element ? event.target.closest("[id^=mention_]") : null;
    if (!editing.checked || !(selected || mention)) return;
    event.preventDefault();
    start = mention ? Number(mention.id.split(/[_-]/)[1]) : undefined;
    field("text").value = mention?.textContent ?? selected;
    field("to").value = field("occurrence").value = "";
    field("occurrence").closest("label")?.toggleAttribute("hidden", Boolean(mention));
    problem.hidden = true;
    dialog.showModal();
  });

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const action = event.submitter?.getAttribute("value");
    if (action === "cancel") return dialog.close();
    const [text, to, occurrence] = ["text", "to", "occurrence"].map((name) => field(name).value);
    const reply = await fetch(`${root}api/corrections`, {
      method: "POST",
      headers: { authorization: `Bearer ${field("token").value}`, "content-type": "application/json" },
      body: JSON.stringify({ document: form.dataset.document, action, text, to, start, occurrence: Number(occurrence) || null }),
    });
    problem.hidden = reply.ok;
    if (reply.ok) {
      await Promise.all(["article", "main > aside"].map((selector) => refresh(location.href, selector)));
      dialog.close();
    } else {
      problem.textContent = (await reply.json()).detail;
    }
  });
}

previewCitations();
for (const form of document.forms) {
  if (form.dataset.updates) updateAsItChanges(form);
}
const correction = document.getElementById("correction");
if (correction instanceof HTMLDialogElement) correctLinks(correction);
