// Adds sorting and filtering to the table that ../table.rs has written.
/* global say, one, all, element, button, readPlace, writePlace */
/* exported makeTable */
"use strict";

const NATURAL_ORDER = new Intl.Collator("ko", { numeric: true });
/** The initial row limit. Showing more rows would slow down typing in the filter. */
const ROWS_SHOWN = 50;

/** @typedef {{ solver: Solver, node: HTMLElement, searchText: string, verdict: string, cause: string }} Row */

/**
 * Normalizes text to lowercase NFC, because Korean file names from macOS are decomposed (NFD).
 * @param {string} text
 */
function searchable(text) {
  return text.normalize().toLowerCase();
}

/**
 * Makes a menu of the values that the rows have in one field, the commonest first.
 * @param {Row[]} rows
 * @param {"verdict" | "cause"} field
 * @param {[any: string, label: string]} words
 * @returns {HTMLSelectElement}
 */
function menuOf(rows, field, [anyValue, label]) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const value of rows.map((row) => row[field])) {
    if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  const options = [...counts]
    .sort((first, second) => second[1] - first[1])
    .map(([value, count]) => element("option", { value }, [`${value} (${count})`]));
  const any = element("option", { value: "" }, [anyValue]);
  return element("select", { "aria-label": label }, [any, ...options]);
}

/**
 * Sorts rows by a column, and marks that column's header.
 * @param {Row[]} rows
 * @param {HTMLElement[]} headers
 * @param {string} order The title of a column, after "+" for ascending or "-" for descending order.
 * @returns {Row[]}
 */
function sortRows(rows, headers, order) {
  for (const header of headers) header.removeAttribute("aria-sort");
  const column = headers.findIndex((header) => header.textContent === order.slice(1));
  if (column < 0) return rows;

  const direction = order.startsWith("-") ? -1 : 1;
  headers[column].setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  /** @param {Row} row */
  const text = (row) => row.node.children[column].textContent ?? "";
  /** @param {Row} row A row without a number sorts below zero. */
  const number = (row) => Number.isNaN(parseFloat(text(row))) ? -1 : parseFloat(text(row));
  const isNumeric = headers[column].classList.contains("number");
  return [...rows].sort((first, second) =>
    direction * (isNumeric ? number(first) - number(second) : NATURAL_ORDER.compare(text(first), text(second))));
}

/**
 * @param {Solver[]} solvers
 * @param {(shown: Solver[], reason: "sorted" | "filtered") => void} onChange
 * @returns {Table}
 */
function makeTable(solvers, onChange) {
  const section = one("#solvers");
  const body = one("tbody", section);
  const headers = all("th", section);
  const rows = all("tr", body).map((node, index) => {
    const texts = all(".name, .id, .why", node).map((cell) => cell.textContent);
    return {
      solver: solvers[index],
      node,
      searchText: searchable(texts.join("\n")),
      verdict: one(".verdict", node).dataset.verdict ?? "",
      cause: node.dataset.cause ?? "",
    };
  });
  const fields = {
    find: element("input", { type: "search", placeholder: say("FilterHint"), "aria-label": say("Filter") }),
    verdict: menuOf(rows, "verdict", [say("AnyVerdict"), say("ByVerdict")]),
    cause: menuOf(rows, "cause", [say("AnyCause"), say("ByCause")]),
  };
  const count = element("output");
  const more = button("", "link more", () => draw(Infinity));

  /** @type {Row | undefined} */
  let chosen;
  let ordered = rows;
  let shown = rows;

  /** @param {number} limit */
  const draw = (limit) => {
    body.replaceChildren(...shown.slice(0, limit).map(({ node }) => node));
    more.textContent = say("ShowAll", { count: shown.length });
    more.hidden = shown.length <= limit;
  };
  const filter = () => {
    const wanted = searchable(fields.find.value.trim());
    shown = ordered.filter(({ searchText, verdict, cause }) => searchText.includes(wanted)
      && [verdict, ""].includes(fields.verdict.value)
      && [cause, ""].includes(fields.cause.value));
    count.value = say("PartOf", { part: shown.length, all: rows.length });
    draw(ROWS_SHOWN);
    return shown.map(({ solver }) => solver);
  };
  const onFilter = () => {
    writePlace({ find: fields.find.value, verdict: fields.verdict.value, cause: fields.cause.value }, "replace");
    onChange(filter(), "filtered");
  };

  for (const header of headers) {
    const title = header.textContent ?? "";
    header.replaceChildren(button(title, "link", () => {
      const order = (header.getAttribute("aria-sort") === "ascending" ? "-" : "+") + title;
      writePlace({ order }, "replace");
      ordered = sortRows(rows, headers, order);
      onChange(filter(), "sorted");
    }));
  }
  const filters = element("div", { class: "controls" }, [...Object.values(fields), count]);
  filters.addEventListener("input", onFilter);
  filters.hidden = rows.length < 2;
  one("h2", section).after(filters);
  one("table", section).after(more);
  addEventListener("beforeprint", () => draw(Infinity));

  return {
    mark: (solver) => {
      chosen?.node.classList.remove("chosen");
      chosen = rows.find((row) => row.solver === solver);
      chosen?.node.classList.add("chosen");
    },
    focus: () => {
      if (!chosen || !shown.includes(chosen)) return fields.find.focus();
      if (!chosen.node.isConnected) draw(Infinity);
      one("a", chosen.node).focus();
    },
    restore: () => {
      const place = readPlace();
      for (const [name, field] of Object.entries(fields)) {
        field.value = place.get(name) ?? "";
      }
      ordered = sortRows(rows, headers, place.get("order") ?? "");
      return filter();
    },
    filterByCause: (cause) => {
      fields.find.value = "";
      fields.verdict.value = "";
      fields.cause.value = cause;
      onFilter();
      section.scrollIntoView({ block: "nearest" });
    },
  };
}
