// Bring a panel up to date in place, so that typing, focus, open folds and scroll all survive.

const PLAYERS_OWN = new Set(["open", "tabindex", "data-pending", "aria-disabled", "aria-invalid"]);
const behind = new Set();
// Forms whose latest change is saved, while updates from before it may still be on their way.
export const ahead = new Set();

export function morph(panel, html) {
  const wanted = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const known = new Map([...panel.querySelectorAll("[id]")].map((node) => [idOf(node), node]));
  const focused = document.activeElement;
  morphChildren(panel, wanted, known);
  if (focused !== document.activeElement) focused.focus({ preventScroll: true });
}

// A form's `id` property is hidden by a control named "id".
const idOf = (node) => node?.getAttribute?.("id") ?? null;
const isLocal = (node) => node?.matches?.("[data-local]");

function kindOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const named = node.matches("input, select, textarea") ? `${node.name} ${node.type}` : "";
  const choice = node.matches(".chip") ? node.querySelector("input")?.value : "";
  return `${node.nodeName} ${node.classList[0]} ${named} ${choice}`;
}

function counterpart(wanted, from, known) {
  if (idOf(wanted)) {
    const same = known.get(idOf(wanted));
    known.delete(idOf(wanted));
    return same?.nodeName === wanted.nodeName ? same : null;
  }
  if (!(wanted instanceof Element)) return from?.nodeName === wanted.nodeName ? from : null;
  const [kind, inner] = [kindOf(wanted), idOf(wanted.querySelector("[id]"))];
  for (let node = from; node; node = node.nextSibling) {
    if (idOf(node) || isLocal(node) || kindOf(node) !== kind) continue;
    const held = node.querySelector("[id]");
    if (idOf(held) === inner || node.contains(known.get(inner) ?? null)) return node;
  }
  return null;
}

function morphChildren(parent, wantedParent, known) {
  let cursor = parent.firstChild;
  for (const wanted of wantedParent.childNodes) {
    while (isLocal(cursor)) cursor = cursor.nextSibling;
    let node = counterpart(wanted, cursor, known);
    if (!node || node.contains(parent)) node = document.importNode(wanted, false);
    // Moving an element drops its focus, so the others step aside instead.
    if (node.parentNode === parent && node.contains(document.activeElement)) {
      while (cursor !== node) {
        const aside = cursor;
        cursor = cursor.nextSibling;
        parent.append(aside);
      }
    }
    if (node !== cursor) parent.insertBefore(node, cursor);
    morphNode(node, wanted, known);
    // Only now, since the node may have taken one of its siblings in.
    cursor = node.nextSibling;
  }
  while (cursor) {
    const stale = cursor;
    cursor = cursor.nextSibling;
    if (!isLocal(stale)) stale.remove();
  }
}

function morphNode(node, wanted, known) {
  if (!(node instanceof Element)) {
    if (node.data !== wanted.data) node.data = wanted.data;
    return;
  }
  // A control that was touched ignores its attributes, unless it only mirrors the table.
  const mirrors = node.matches("[data-send-on-change] :is([type=checkbox], [type=radio], option)");
  for (const name of node.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && !PLAYERS_OWN.has(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (!PLAYERS_OWN.has(name) && node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  if (mirrors) mirror(node);
  if (!node.matches("[data-scripted]")) morphChildren(node, wanted, known);
}

// While its form is being sent or is ahead, a control keeps what was tapped. `catchUp` then shows what stands.
function mirror(control) {
  behind.delete(control);
  if (control.closest("[data-pending]") || ahead.has(control.form)) behind.add(control);
  else if (control.matches("option")) control.selected = control.defaultSelected;
  else control.checked = control.defaultChecked;
}

export const catchUp = () => [...behind].forEach(mirror);
