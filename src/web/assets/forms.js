// Forms into the lines that a terminal takes.
//
// `data-command` is the verb, and `data-target` a name to follow it. A field called `--flag` adds that flag
// with its value, `word` one word, `words` several, and `verbatim` what the server wrote. Empty fields add nothing.

/**
 * @param {string} text
 * @returns {string} Always in quotes, so that no number can be taken for part of a name.
 */
function inQuotes(text) {
  return `"${text.replace(/["“”]/g, '$&"')}"`;
}

/**
 * @param {string} text
 * @returns {string}
 */
function word(text) {
  return /[\s"“”]/.test(text) ? inQuotes(text) : text;
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {boolean} changesOnly
 * @returns {string}
 */
function piece(field, changesOnly) {
  const value = field.value.trim();
  if (field instanceof HTMLInputElement) {
    const ticks = field.type === "checkbox" || field.type === "radio";
    const unchanged = ticks ? field.defaultChecked : value === field.defaultValue;
    if ((ticks && !field.checked) || (changesOnly && unchanged)) return "";
  }
  if (value === "" || field.name.startsWith("verbatim")) return value;
  if (field.name === "word") return word(value);
  if (field.name === "words") return value.split(/\s+/).map(word).join(" ");
  return `${field.name} ${word((field.dataset.prefix ?? "") + value)}`;
}

/**
 * @param {HTMLFormElement} form
 * @param {string[]} [picked] Names, for a form that acts on the picked creatures.
 * @returns {string}
 */
export function lineOf(form, picked) {
  const target = picked?.join(",") ?? form.dataset.target;
  const pieces = [...form.elements]
    .filter((field) => field instanceof HTMLInputElement || field instanceof HTMLSelectElement)
    .map((field) => piece(field, "changesOnly" in form.dataset));
  return [form.dataset.command, target && inQuotes(target), ...pieces].filter(Boolean).join(" ");
}
