// The page's table of solvers, which can be sorted and filtered.
/* global say, element, button, verdictBadge, solverLink, countsOf, causeOf, readPlace, writePlace */
/* exported makeTable */
"use strict";

const NATURAL_ORDER = new Intl.Collator("ko", { numeric: true });
/** The initial row limit. Rendering more rows would slow down typing in the filter. */
const ROWS_SHOWN = 50;

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {"number" | "diagnosis" | "note"} [kind]
 * @property {(solver: Solver) => string | number | null} key Gives the value that the column is sorted by.
 * @property {(solver: Solver) => Child} [cell] Gives what a cell shows. Without it, that is the key.
 */

/**
 * Makes the column of one subtask, which shows the points earned or the verdict that cost them.
 * @param {string} title
 * @param {number} points
 * @param {number} index
 * @param {Select} select
 * @returns {Column}
 */
function subtaskColumn(title, points, index, select) {
  return {
    title,
    kind: "number",
    key: (solver) => solver.subtasks[index]?.[0] === "AC" ? points : 0,
    cell: (solver) => {
      const [verdict, failure] = solver.subtasks[index] ?? [null, null];
      if (failure !== null) return button(verdict, "link", () => select(solver, failure));
      return verdict === "AC" ? String(points) : verdict;
    },
  };
}

/**
 * Returns the columns in which some solver has a value.
 * @param {Page} page
 * @param {Select} select
 * @returns {Column[]}
 */
function columnsOf(page, select) {
  const isClass = page.kind === "class";
  /** @type {Column[]} */
  const columns = [
    {
      title: isClass ? say("Student") : say("Solver"),
      key: ({ name }) => name,
      cell: (solver) => solverLink(solver, () => select(solver)),
    },
    { title: say("StudentNumber"), key: ({ student }) => student?.hasNumber ? student.id : "" },
    { title: say("Id"), key: ({ student }) => student && !student.hasNumber ? student.id : "" },
    {
      title: page.fullMark === null ? say("Mark") : say("MarkOutOf", { full: page.fullMark }),
      kind: "number",
      key: ({ student }) => student ? student.points ?? -1 : null,
      cell: ({ student }) => student?.held ? say("Held") : student?.mark ?? null,
    },
    { title: say("Language"), key: ({ language }) => language },
    { title: say("Verdict"), key: ({ verdict }) => verdict, cell: ({ verdict }) => verdictBadge(verdict) },
    { title: say("Score"), kind: "number", key: ({ score }) => !isClass && page.subtasks.length > 0 ? score : null },
    ...page.subtasks.map(([name, points], index) => subtaskColumn(`${name} (${points})`, points, index, select)),
    { title: page.kind === "stress" ? say("Runs") : say("Passed"), kind: "number", key: ({ count }) => count },
    { title: say("NotRun"), kind: "number", key: ({ skipped }) => skipped },
    { title: say("Late"), key: ({ student }) => student?.late ? say("IsLate") : "" },
    { title: say("Diagnosis"), kind: "diagnosis", key: ({ diagnosis }) => diagnosis },
    { title: say("Note"), kind: "note", key: ({ note }) => note },
    { title: say("Cpu"), kind: "number", key: ({ cpuMs }) => isClass ? null : cpuMs },
    { title: say("Memory"), kind: "number", key: ({ memoryKib }) => isClass ? null : memoryKib },
    { title: say("Expectation"), key: ({ expectation }) => expectation },
  ];
  return columns.filter(({ key }) => page.solvers.some((solver) => (key(solver) ?? "") !== ""));
}

/**
 * Makes a menu of the values that occur, each with its count.
 * @param {string} name
 * @param {[any: string, label: string]} words
 * @param {string[]} values
 * @returns {HTMLSelectElement}
 */
function menuOf(name, [anyValue, label], values) {
  const options = countsOf(values).map(([value, count]) => element("option", { value }, [`${value} (${count})`]));
  const any = element("option", { value: "" }, [anyValue]);
  return element("select", { class: `by-${name}`, "aria-label": label }, [any, ...options]);
}

/**
 * @param {Column[]} columns
 * @param {Solver} solver
 * @returns {HTMLElement}
 */
function makeRow(columns, solver) {
  return element("tr", {}, columns.map(({ title, key, cell, kind }) => {
    const content = cell ? cell(solver) : String(key(solver) ?? "") || null;
    return element("td", { class: kind ?? "", "data-title": title }, [content]);
  }));
}

/**
 * @param {Page} page
 * @param {Select} select
 * @param {(shown: Solver[]) => void} onChange
 * @returns {Table}
 */
function makeTable(page, select, onChange) {
  const columns = columnsOf(page, select);
  /**
   * Normalizes text to lowercase NFC, because Korean file names from macOS are decomposed (NFD).
   * @param {string} text
   */
  const searchable = (text) => text.normalize().toLowerCase();
  const searchTexts = new Map(page.solvers.map((solver) =>
    [solver, searchable([solver.name, solver.student?.id, solver.diagnosis, solver.note].join("\n"))]));
  const fields = {
    find: element("input", { type: "search", placeholder: say("FilterHint"), "aria-label": say("Filter") }),
    verdict: menuOf("verdict", [say("AnyVerdict"), say("ByVerdict")], page.solvers.map((solver) => solver.verdict)),
    cause: menuOf("cause", [say("AnyCause"), say("ByCause")], page.solvers.map(causeOf)),
  };
  const body = element("tbody");
  const count = element("output");
  const footer = element("div");

  /** @type {Map<Solver | null, HTMLElement>} */
  let rows = new Map();
  /** @type {Solver | null} */
  let chosen = null;
  let ordered = page.solvers;
  let shown = page.solvers;

  /** @param {number} limit */
  const draw = (limit) => {
    rows = new Map(shown.slice(0, limit).map((solver) => [solver, makeRow(columns, solver)]));
    rows.get(chosen)?.classList.add("chosen");
    body.replaceChildren(...rows.values());
    const more = button(say("ShowAll", { count: shown.length }), "link more", () => draw(Infinity));
    footer.replaceChildren(shown.length > limit ? more : "");
  };
  const filter = () => {
    const wanted = searchable(fields.find.value.trim());
    shown = ordered.filter((solver) => searchTexts.get(solver)?.includes(wanted)
      && [solver.verdict, ""].includes(fields.verdict.value)
      && [causeOf(solver), ""].includes(fields.cause.value));
    count.value = say("PartOf", { part: shown.length, all: page.solvers.length });
    draw(ROWS_SHOWN);
    return shown;
  };
  const update = () => {
    writePlace({ find: fields.find.value, verdict: fields.verdict.value, cause: fields.cause.value }, "replace");
    onChange(filter());
  };
  /** @param {string} order The title of a column, prefixed with "-" for descending order. */
  const sort = (order) => {
    const direction = order.startsWith("-") ? -1 : 1;
    const place = columns.findIndex(({ title }) => title === order.replace(/^[+-]/, ""));
    for (const header of headers) header.removeAttribute("aria-sort");
    headers[place]?.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");

    const { key, kind } = columns[place] ?? { key: () => "" };
    ordered = [...page.solvers].sort((one, other) => {
      if (kind === "number") return direction * (Number(key(one) ?? -1) - Number(key(other) ?? -1));
      return direction * NATURAL_ORDER.compare(String(key(one)), String(key(other)));
    });
  };

  /** @type {HTMLElement[]} */
  const headers = columns.map(({ title, kind }, place) => element("th", { scope: "col", class: kind ?? "" }, [
    button(title, "link", () => {
      const order = (headers[place].ariaSort === "ascending" ? "-" : "+") + title;
      writePlace({ order }, "replace");
      sort(order);
      update();
    }),
  ]));
  const filters = element("div", { class: "controls" }, [...Object.values(fields), count]);
  filters.addEventListener("input", update);
  const table = element("table", {}, [element("thead", {}, [element("tr", {}, headers)]), body]);
  const node = element("section", { id: "solvers" }, [
    element("h2", {}, [page.kind === "class" ? say("Students") : say("Solvers")]),
    filters,
    element("div", { class: "scroll" }, [table, footer]),
  ]);
  return {
    node,
    mark: (solver) => {
      rows.get(chosen)?.classList.remove("chosen");
      chosen = solver;
      rows.get(chosen)?.classList.add("chosen");
    },
    focus: () => {
      if (chosen && !rows.has(chosen)) draw(Infinity);
      (rows.get(chosen)?.querySelector("button") ?? fields.find).focus();
    },
    restore: () => {
      const place = readPlace();
      for (const [name, field] of Object.entries(fields)) {
        field.value = place.get(name) ?? "";
      }
      sort(place.get("order") ?? "");
      return filter();
    },
    filterByCause: (cause) => {
      fields.find.value = "";
      fields.verdict.value = "";
      fields.cause.value = cause;
      update();
      node.scrollIntoView({ block: "nearest" });
    },
  };
}
