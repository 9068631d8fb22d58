// Finding elements, and changing the page without disturbing the person using it.

/**
 * An element that the page always has.
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement}
 */
export function the(selector, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement[]}
 */
export function all(selector, within = document) {
  return [...within.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

/**
 * Handles an event for every element that matches, now or later.
 * @template {keyof DocumentEventMap} Type
 * @param {Type} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: DocumentEventMap[Type]) => unknown} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element instanceof HTMLElement) handle(element, event);
  });
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {...(Node | string)} children Strings stay text.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/**
 * Puts the cursor in the first field of a form, dialog or panel.
 * @param {ParentNode} within
 */
export function focusFirst(within) {
  const [first] = [...all("[data-first]", within), ...all(".buttons > button", within)];
  first?.focus({ preventScroll: true });
  if (first instanceof HTMLInputElement) first.select();
}

/**
 * Makes a region match the server's HTML by changing only what differs, so that the focus, selected text and
 * half-typed fields all stay.
 * @param {HTMLElement} region
 * @param {string} html
 */
export function patch(region, html) {
  const focused = document.activeElement;
  const template = make("template");
  template.innerHTML = html;
  patchChildren(region, template.content);
  // Moving an element, as when the order changes, drops its focus.
  if (focused instanceof HTMLElement && focused !== document.activeElement)
    focused.focus({ preventScroll: true });
}

/**
 * @param {Node} node
 * @returns {string} What a node must share with the one that it replaces.
 */
function identity(node) {
  if (node instanceof HTMLOptionElement) return `OPTION ${node.value}`;
  return node instanceof Element
    ? `${node.nodeName} ${node.id} ${node.getAttribute("data-key")}`
    : node.nodeName;
}

/**
 * @param {Node} live
 * @param {Node} fresh
 */
function patchChildren(live, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of live.childNodes)
    spare.set(identity(child), [...(spare.get(identity(child)) ?? []), child]);
  const wanted = [...fresh.childNodes].map((child) => {
    const old = spare.get(identity(child))?.shift();
    if (old) patchNode(old, child);
    return old ?? child;
  });
  for (const unused of [...spare.values()].flat()) unused.remove();
  wanted.forEach((child, index) => {
    const there = live.childNodes[index] ?? null;
    if (there !== child) live.insertBefore(child, there);
  });
}

/**
 * @param {Node} live
 * @param {Node} fresh
 */
function patchNode(live, fresh) {
  if (!(live instanceof Element && fresh instanceof Element)) {
    if (live.nodeValue !== fresh.nodeValue) live.nodeValue = fresh.nodeValue;
  } else if (!live.hasAttribute("data-kept") && !live.isEqualNode(fresh)) {
    for (const name of live.getAttributeNames()) if (!fresh.hasAttribute(name)) live.removeAttribute(name);
    for (const { name, value } of fresh.attributes)
      if (live.getAttribute(name) !== value) live.setAttribute(name, value);
    patchChildren(live, fresh);
  }
}
