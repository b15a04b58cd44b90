// The types of the page's JSON data, which ../data.rs writes.

interface Page {
  kind: "grading" | "stress" | "replay";
  title: string;
  cautions: string[];
  solvers: Solver[];
  cases: Case[];
  subtasks: [name: string, points: number][];
  mistaken: Mistaken[];
  texts: string[];
  second: number | null;
}

interface Solver {
  name: string;
  language: string;
  verdict: string;
  expectation: string;
  note: string;
  message: string[];
  count: number;
  skipped: number | null;
  score: number | null;
  subtasks: [verdict: string, firstFailure: number | null][];
  cpuMs: number | null;
  memoryKib: number | null;
  verdicts: string;
  diagnosis: string;
  explanation: string[];
  failures: [caseIndex: number, output: number, note: number][];
  mistaken: number | null;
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
