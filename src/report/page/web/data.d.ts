// The types of the page's JSON data, which ../document.rs and ../report.rs write.

interface Page {
  title: string;
  words: Record<string, string>;
  games: RecordingJson[];
  /** Only a report has runs to browse. */
  runs: Runs | null;
}

/** The position of a piece of HTML among the page's templates. */
type PartId = number;

interface Runs {
  hasSuite: boolean;
  /** The solvers, in the order of the table's rows and of the summaries. */
  solvers: Solver[];
  cases: Case[];
  badges: Record<string, PartId>;
  blankCase: PartId;
}

interface Solver {
  key: string;
  name: string;
  verdicts: string;
  isAbsent?: boolean;
  failures: [caseIndex: number, answers: PartId, note: PartId][];
  skipNote?: PartId;
  firstCase: number | null;
  firstReplay: PartId | null;
}

interface Case {
  name: string;
  answers: PartId;
  input: PartId;
  replay: PartId | null;
}

interface RecordingJson {
  size: number;
  cells: number;
  viewports: [since: number, top: number, left: number, walls: string][];
  headings: string;
  stays: [seconds: number, stay: number][];
  apples: [row: number, col: number, gone: number | null][];
  eventSeconds: number[];
  eventTexts: number[];
  texts: string[];
  last: number;
  collision: [row: number, col: number] | null;
}

// The types that the scripts share.

interface Visit {
  row: number;
  col: number;
  heading: number;
  solid: boolean;
  left: number;
}

interface Recording extends RecordingJson {
  visits: Visit[];
  longestStay: number;
}

/** Shows a solver, on its first failing case unless another is given; or a case alone. */
type Select = (solver: Solver | null, caseIndex?: number) => void;

interface Table {
  mark: (solver: Solver | null) => void;
  /** Puts the focus on the marked row. */
  focus: () => void;
  /** Restores the filter and sort order from the URL, and returns the solvers that are shown. */
  restore: () => Solver[];
  filterByCause: (cause: string) => void;
}

interface Detail {
  node: HTMLElement;
  show: Select;
  /** Shows a sentence in place of a solver. */
  showNotice: (text: string) => void;
  focus: () => void;
}
