//! Parsing the report of a sanitizer, or of a failed bounds check in a C++ standard container, to
//! find what went wrong and on which line of the solver's source.

use serde::{Deserialize, Serialize};

use super::message::{SourceFile, SourceLine};
use crate::text::{Message, ToMessage, escape_invisible, messages, truncate};

/// The texts that come before the description of a fault, in the first line of a report.
const REPORT_PREFIXES: [&str; 2] = [": runtime error: ", "ERROR: AddressSanitizer: "];

/// The undefined behaviour that a sanitizer found. The field names appear in saved results, so they
/// must not change.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SanitizerReport {
    pub fault: Fault,
    pub location: Option<SourceLine>,
}

messages! {
    /// The kind of error that a sanitizer reported.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Fault {
        /// An out-of-bounds array access whose index and array type are known.
        IndexOutside { index: String, array: String },
        /// An out-of-bounds array access whose index and array type are not known.
        OutsideArray,
        /// An out-of-bounds index into a vector, a deque or a string.
        PastContainer,
        /// An access to the front, back or top of an empty container.
        EmptyContainer,
        /// A use of memory after it was freed.
        AfterFree,
        /// A use of a local variable after its scope ended.
        AfterScope,
        /// A double free, or a free of memory that was never allocated.
        BadFree,
        /// A dereference of a null, misaligned or wild pointer.
        BadPointer,
        /// A function with a return type ended without returning a value.
        MissingReturn,
        /// A signed integer overflow.
        Overflow,
        DivisionByZero,
        /// A load of a value that is invalid for its type, such as an uninitialised `bool`.
        BadValue,
        StackOverflow,
        /// An exception or a failed `assert`. This is not undefined behaviour.
        Aborted,
        /// Any other fault, in the sanitizer's own words.
        Other(String),
    }

    enum ReportText {
        AtLine { fault: Fault, file: String, line: u32 },
    }
}

impl SanitizerReport {
    /// Returns the report without values from the run, such as an array index. They could reveal a
    /// secret test input to a student.
    pub fn without_input(&self) -> Self {
        let fault = match &self.fault {
            Fault::IndexOutside { .. } => Fault::OutsideArray,
            Fault::Other(_) => Fault::Other(String::new()),
            fault => fault.clone(),
        };
        let location = self.location.clone();
        Self { fault, location }
    }
}

impl ToMessage for SanitizerReport {
    fn to_message(&self) -> Message {
        let fault = self.fault.clone();
        match self.location.clone() {
            Some(SourceLine { file, line, .. }) => ReportText::AtLine { fault, file, line }.into(),
            None => fault.into(),
        }
    }
}

/// Reads every report on `stderr`.
pub fn sanitizer_reports(stderr: &str, source: &SourceFile) -> Vec<SanitizerReport> {
    let prefixes = REPORT_PREFIXES.iter().flat_map(|prefix| stderr.match_indices(prefix));
    let line_starts = prefixes.map(|(at, _)| stderr[..at].rfind('\n').map_or(0, |end| end + 1));
    line_starts.filter_map(|start| sanitizer_report(&stderr[start..], source)).collect()
}

/// Reads the first report on `stderr`.
pub fn sanitizer_report(stderr: &str, source: &SourceFile) -> Option<SanitizerReport> {
    let lines: Vec<_> = stderr.lines().collect();
    let (start, description) = lines.iter().enumerate().find_map(|(index, line)| {
        Some((index, REPORT_PREFIXES.iter().find_map(|prefix| line.split_once(prefix))?.1))
    })?;
    // When a container's check fails, libstdc++ prints an assertion from one of its `bits/` headers
    // and aborts. The sanitizer then reports only the abort, so the assertion gives the cause.
    let assertion =
        lines[..start].iter().rfind(|line| line.contains("/bits/") && line.contains("Assertion '"));
    let fault = match assertion.filter(|_| description.starts_with("ABRT")) {
        Some(line) if line.contains("empty()") => Fault::EmptyContainer,
        Some(_) => Fault::PastContainer,
        None => classify_fault(description),
    };

    // Use only the first stack trace. Later ones show where the memory was allocated or freed.
    let is_frame = |line: &&&str| line.trim_start().starts_with('#');
    let stack = lines[start..].iter().skip_while(|line| !is_frame(line)).take_while(is_frame);
    let places = stack.map(|frame| frame.rsplit(' ').next().unwrap_or(frame));
    let mut location =
        [lines[start]].into_iter().chain(places).find_map(|place| source.line_in(place));
    if let Some(place) = &mut location {
        source.resolve(place);
    }
    Some(SanitizerReport { fault, location })
}

/// Turns a sanitizer's description of an error into a `Fault`.
fn classify_fault(description: &str) -> Fault {
    let out_of_bounds = description
        .strip_prefix("index ")
        .and_then(|rest| rest.split_once(" out of bounds for type "));
    if let Some((index, array)) = out_of_bounds {
        let [index, array] =
            [index, array.trim_matches('\'')].map(|text| escape_invisible(&truncate(text, 60)));
        return Fault::IndexOutside { index, array };
    }

    let markers = [
        ("stack-overflow", Fault::StackOverflow),
        ("-overflow on", Fault::OutsideArray),
        ("-underflow on", Fault::OutsideArray),
        ("insufficient space", Fault::OutsideArray),
        ("use-after-free", Fault::AfterFree),
        ("stack-use-after", Fault::AfterScope),
        ("double-free", Fault::BadFree),
        ("attempting free", Fault::BadFree),
        ("SEGV", Fault::BadPointer),
        ("null pointer", Fault::BadPointer),
        ("misaligned address", Fault::BadPointer),
        ("value-returning function", Fault::MissingReturn),
        ("integer overflow", Fault::Overflow),
        ("division by zero", Fault::DivisionByZero),
        ("not a valid value", Fault::BadValue),
        ("ABRT", Fault::Aborted),
    ];
    let known = markers.into_iter().find(|(marker, _)| description.contains(marker));

    // Strip addresses, since they differ from run to run.
    let without_addresses = description
        .split(" on ")
        .next()
        .and_then(|start| start.split(" 0x").next())
        .unwrap_or(description);
    known.map_or_else(
        || Fault::Other(escape_invisible(&truncate(without_addresses, 100))),
        |(_, fault)| fault,
    )
}
