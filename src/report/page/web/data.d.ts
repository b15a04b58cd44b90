// The types of the page's JSON data, which ../data.rs writes.

interface Page {
  kind: "grading" | "class" | "feedback" | "stress" | "replay";
  title: string;
  cautions: string[];
  solvers: Solver[];
  cases: Case[];
  subtasks: [name: string, points: number][];
  mistaken: Mistaken[];
  texts: string[];
  second: number | null;
  fullMark: number | null;
  review: Review[];
  words: Record<string, string>;
  verdicts: Record<string, string>;
}

interface Review {
  who: string;
  held: string;
  suggested: string;
  detail: string;
}

interface Student {
  id: string;
  hasNumber: boolean;
  late: boolean;
  mark: string;
  points: number | null;
  held: string | null;
}

interface Solver {
  name: string;
  student: Student | null;
  file: string;
  language: string;
  verdict: string;
  expectation: string;
  note: string;
  line: string;
  message: string[];
  count: number | null;
  skipped: number | null;
  skipReason: string;
  score: number | null;
  subtasks: [verdict: string, firstFailure: number | null][];
  cpuMs: number | null;
  memoryKib: number | null;
  verdicts: string;
  diagnosis: string;
  explanation: string[];
  fixes: string[];
  isExplained: boolean;
  mistakes: number;
  failures: [caseIndex: number, output: number, note: number][];
  mistaken: number[];
}

interface Case {
  name: string;
  answer: string;
  catches: number;
  input: string | null;
  recording: RecordingJson | null;
}

interface Mistaken {
  name: string;
  sentence: string;
  difference: string;
  divergence: number | null;
  recording: RecordingJson;
}

interface RecordingJson {
  size: number;
  headings: string;
  stays: [seconds: number, stay: number][];
  apples: [row: number, col: number, gone: number | null][];
  events: [second: number, text: string][];
  last: number;
  collision: [row: number, col: number] | null;
}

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
  node: HTMLElement;
  mark: (solver: Solver | null) => void;
  /** Puts the focus on the marked row. */
  focus: () => void;
  /** Restores the filter and sort order from the URL, and returns the solvers that are shown. */
  restore: () => Solver[];
  filterByCause: (cause: string) => void;
}
