// The page's table of solvers, which can be sorted and filtered.
/* global element, button, verdictBadge */
/* exported makeTable */
"use strict";

const NATURAL = new Intl.Collator("ko", { numeric: true });

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {(solver: Solver) => string | number | null} key
 * @property {(solver: Solver) => Child} [cell] The key itself, if left out.
 */

/**
 * The points that a solver earned in one subtask, or the verdict that cost them.
 * @param {string} title
 * @param {number} points
 * @param {number} index
 * @param {Select} select
 * @returns {Column}
 */
function subtaskColumn(title, points, index, select) {
  return {
    title,
    key: (it) => it.subtasks[index][0] === "AC" ? points : 0,
    cell: (it) => {
      const [verdict, failure] = it.subtasks[index];
      if (failure !== null) return button(verdict, "link", () => select(it, failure));
      return verdict === "AC" ? String(points) : verdict;
    },
  };
}

/**
 * The columns in which some solver has a value.
 * @param {Page} page
 * @param {Select} select
 * @returns {Column[]}
 */
function columnsOf(page, select) {
  /** @type {Column[]} */
  const columns = [
    { title: "Solver", key: (it) => it.name, cell: (it) => button(it.name, "link", () => select(it)) },
    { title: "Language", key: (it) => it.language },
    { title: "Verdict", key: (it) => it.verdict, cell: (it) => verdictBadge(it.verdict) },
    { title: page.kind === "stress" ? "Runs" : "Passed", key: (it) => it.count },
    { title: "Not run", key: (it) => it.skipped },
    { title: "Score", key: (it) => page.subtasks.length > 0 ? it.score : null },
    ...page.subtasks.map(([name, points], index) => subtaskColumn(`${name} (${points})`, points, index, select)),
    { title: "Diagnosis", key: (it) => it.diagnosis },
    { title: "CPU (ms)", key: (it) => it.cpuMs },
    { title: "Memory (KiB)", key: (it) => it.memoryKib },
    { title: "Expectation", key: (it) => it.expectation },
  ];
  return columns.filter(({ key }) => page.solvers.some((solver) => (key(solver) ?? "") !== ""));
}

/**
 * A menu of the values that occur, each with its count.
 * @param {string} title
 * @param {string[]} values
 * @returns {HTMLSelectElement}
 */
function menuOf(title, values) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  values.filter(Boolean).forEach((value) => counts.set(value, (counts.get(value) ?? 0) + 1));
  const options = [...counts].sort((one, other) => other[1] - one[1])
    .map(([value, count]) => element("option", { value }, [`${value} (${count})`]));
  const any = element("option", { value: "" }, [`Any ${title}`]);
  return element("select", { class: `by-${title}`, "aria-label": `Filter by ${title}` }, [any, ...options]);
}

/**
 * @param {Page} page
 * @param {Select} select
 * @param {(shown: Solver[]) => void} onChange
 * @returns {{ node: HTMLElement, mark: (solver: Solver | null) => void }}
 */
function makeTable(page, select, onChange) {
  const columns = columnsOf(page, select);
  const rows = new Map(page.solvers.map((solver) => [solver, element("tr", {}, columns.map(({ key, cell }) =>
    element("td", typeof key(solver) === "string" ? {} : { class: "number" },
      [cell ? cell(solver) : String(key(solver) ?? "")])))]));
  const search = element("input", { type: "search", placeholder: "Filter by name or note", "aria-label": "Filter" });
  const verdict = menuOf("verdict", page.solvers.map((solver) => solver.verdict));
  const diagnosis = menuOf("diagnosis", page.solvers.map((solver) => solver.diagnosis));
  const [body, count] = [element("tbody"), element("output")];
  let ordered = page.solvers;

  /** @param {string} text A name from macOS has its Korean letters taken apart. */
  const plain = (text) => text.normalize().toLowerCase();
  const update = () => {
    const wanted = plain(search.value.trim());
    const shown = ordered.filter((it) => plain(`${it.name}\n${it.diagnosis}\n${it.note}`).includes(wanted)
      && [it.verdict, ""].includes(verdict.value) && [it.diagnosis, ""].includes(diagnosis.value));
    body.replaceChildren(...shown.flatMap((solver) => rows.get(solver) ?? []));
    count.value = `${shown.length} of ${page.solvers.length}`;
    onChange(shown);
  };
  /** @type {HTMLElement[]} */
  const headers = columns.map(({ title, key }, place) => {
    const sort = () => {
      const way = headers[place].ariaSort === "ascending" ? -1 : 1;
      headers.forEach((header) => header.removeAttribute("aria-sort"));
      headers[place].setAttribute("aria-sort", way > 0 ? "ascending" : "descending");
      ordered = [...page.solvers].sort((one, other) =>
        way * NATURAL.compare(String(key(one) ?? ""), String(key(other) ?? "")));
      update();
    };
    const kind = typeof key(page.solvers[0]) === "string" ? "text" : "number";
    return element("th", { scope: "col", class: kind }, [button(title, "link", sort)]);
  });
  const filters = element("div", { class: "controls" }, [search, verdict, diagnosis, count]);
  filters.addEventListener("input", update);
  update();
  const table = element("table", {}, [element("thead", {}, [element("tr", {}, headers)]), body]);
  return {
    node: element("section", { id: "solvers" }, [
      element("h2", {}, ["Solvers"]), filters, element("div", { class: "scroll" }, [table]),
    ]),
    mark: (chosen) => rows.forEach((row, solver) => row.classList.toggle("chosen", solver === chosen)),
  };
}
