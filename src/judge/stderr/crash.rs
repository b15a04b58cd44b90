//! Finding the report that a runtime prints for an exception or a panic. Only lines in the
//! runtime's report format are matched, so that quoted source code and the solver's debug prints
//! are ignored.

use super::message::{ErrorMessage, SourceFile, SourceLine, is_indented, non_empty_lines};

/// The JVM starts its report of an uncaught exception with this text.
const UNCAUGHT_PREFIX: &str = "Exception in thread ";
/// Prefixes of the out-of-memory errors of the built-in languages.
const OUT_OF_MEMORY: [&str; 9] = [
    "MemoryError",
    "numpy.core._exceptions._ArrayMemoryError",
    "numpy._core._exceptions._ArrayMemoryError",
    "java.lang.OutOfMemoryError",
    "std::bad_alloc",
    "memory allocation of",
    "RangeError: Array buffer allocation failed",
    "fatal error: runtime: out of memory",
    "fatal error: out of memory",
];

/// A runtime's report of an exception or a panic.
pub struct Crash {
    pub error: ErrorMessage,
    /// Whether the runtime reported the exception as uncaught, in the words that the JVM uses. If
    /// this is false, the solver may have caught the exception and printed it.
    pub is_uncaught: bool,
}

impl Crash {
    pub fn is_out_of_memory(&self) -> bool {
        let text = &self.error.text;
        OUT_OF_MEMORY.iter().any(|start| text.starts_with(start))
            || (text.starts_with("FATAL ERROR: ") && text.ends_with("out of memory"))
    }
}

/// Finds the report of any known runtime in `stderr`.
pub fn crash_report(stderr: &str, source: &SourceFile) -> Option<Crash> {
    let lines = non_empty_lines(stderr);
    let readers = [python_error, java_exception, rust_panic, node_error, go_panic, cpp_exception];
    let mut error = readers.iter().find_map(|read| read(&lines, source))?;
    // Drop the location of a stack overflow, since it varies between runs.
    let overflow_markers = ["StackOverflow", "stack overflow", "call stack size"];
    error.location.take_if(|_| overflow_markers.iter().any(|marker| error.text.contains(marker)));
    let is_uncaught =
        lines.iter().any(|line| line.contains(UNCAUGHT_PREFIX) || line.starts_with("Exception: "));
    Some(Crash { error, is_uncaught })
}

/// Picks a line to show if `stderr` has no crash report. This is the first line that starts with
/// `Error: `, as the `java` command prints when it cannot start a program, or else the last line.
pub fn last_error_line(stderr: &str) -> Option<ErrorMessage> {
    let lines = non_empty_lines(stderr);
    let error = lines.iter().position(|line| line.starts_with("Error: "));
    let rest = &lines[error.or(lines.len().checked_sub(1))?..];
    // A line that ends with a colon continues on the next line.
    let count = if rest[0].ends_with(':') { 2 } else { 1 };
    let text: Vec<_> = rest.iter().take(count).map(|line| line.trim()).collect();
    Some(ErrorMessage::new(&text.join(" "), None))
}

/// Parses Python's last traceback. The exception is on the first unindented line after the frames.
pub(super) fn python_error(lines: &[&str], source: &SourceFile) -> Option<ErrorMessage> {
    let frame_of = |line: &str| {
        let (file, line) = line.strip_prefix("  File \"")?.split_once("\", line ")?;
        let is_library =
            file.starts_with('<') || file.to_lowercase().replace('\\', "/").contains("/lib/");
        Some((format!("{file}:{line}"), is_library))
    };

    let Some(last_frame) = lines.iter().rposition(|line| frame_of(line).is_some()) else {
        // Accept a bare `MemoryError`, since Python may print no traceback when out of memory.
        return lines
            .last()
            .filter(|line| **line == "MemoryError")
            .map(|line| ErrorMessage::thrown(line, None));
    };

    let (above, below) = lines.split_at(last_frame + 1);
    let traceback = above.iter().rev().take_while(|line| is_indented(line));
    let location = traceback.filter_map(|line| frame_of(line)).find_map(|(place, is_library)| {
        // If the solver's file name is unknown, take the innermost frame outside the library.
        if source.copy.is_empty() {
            SourceLine::parse(&place).filter(|_| !is_library)
        } else {
            source.line_in(&place)
        }
    });
    Some(ErrorMessage::thrown(below.iter().find(|line| !is_indented(line))?, location))
}

/// Parses a JVM stack trace and returns its root cause. It prefers an uncaught exception in the
/// main thread, then one in another thread, then a caught one.
fn java_exception(lines: &[&str], source: &SourceFile) -> Option<ErrorMessage> {
    let is_frame = |line: &str| line.starts_with("\tat ");
    let uncaught_in_thread = |start: &str| {
        lines.iter().enumerate().find_map(|(index, line)| {
            let (_, exception) = line.split_once(start)?.1.split_once("\" ")?;
            Some((index, exception))
        })
    };

    // If the JVM runs out of memory while it reports an exception, it prints
    // `Exception: TYPE thrown from the UncaughtExceptionHandler` instead.
    let handler_failure = || {
        lines.iter().enumerate().find_map(|(index, line)| {
            Some((index, line.strip_prefix("Exception: ")?.split_once(" thrown from the")?.0))
        })
    };

    // A stack trace that the solver printed itself is an unindented line followed by a frame.
    let caught = || lines.windows(2).position(|pair| !is_indented(pair[0]) && is_frame(pair[1]));
    let (mut start, mut exception) = uncaught_in_thread(&format!("{UNCAUGHT_PREFIX}\"main"))
        .or_else(|| uncaught_in_thread(&format!("{UNCAUGHT_PREFIX}\"")))
        .or_else(handler_failure)
        .or_else(|| caught().map(|index| (index, lines[index])))?;

    // The last "Caused by" of the trace is the root cause.
    let trace = (start + 1..).zip(&lines[start + 1..]);

    for (index, line) in
        trace.take_while(|(_, line)| is_indented(line) || line.starts_with("Caused by: "))
    {
        if let Some(cause) = line.strip_prefix("Caused by: ") {
            start = index;
            exception = cause;
        }
    }

    let libraries = ["java.", "javax.", "jdk.", "sun.", "kotlin."];
    let mut frames = lines[start + 1..].iter().map_while(|line| line.strip_prefix("\tat "));
    let location = frames.find_map(|frame| {
        if source.copy.is_empty() {
            SourceLine::parse(frame)
                .filter(|_| !libraries.iter().any(|package| frame.starts_with(package)))
        } else {
            source.line_in(frame)
        }
    });
    Some(ErrorMessage::thrown(exception, location))
}

/// Parses Node.js's report of an uncaught error, or of a fatal error such as a full heap.
fn node_error(lines: &[&str], source: &SourceFile) -> Option<ErrorMessage> {
    if let Some(fatal) = lines.iter().find(|line| line.starts_with("FATAL ERROR: ")) {
        return Some(ErrorMessage::new(fatal, None));
    }

    if !lines.iter().any(|line| line.starts_with("Node.js v") || line.contains("(node:")) {
        return None;
    }

    let start = lines.iter().rposition(|line| {
        let name = line.split([':', ' ']).next().unwrap_or_default();
        name.ends_with("Error") && name.chars().all(char::is_alphabetic)
    })?;
    // Search the stack frames below the message, and then the lines above it. For a syntax error,
    // Node.js prints the location above the message, and no frame is in the solver.
    let mut places = lines[start + 1..].iter().chain(lines[..start].iter().rev());
    let location = places.find_map(|line| source.line_in(line));
    Some(ErrorMessage::thrown(lines[start], location))
}

/// Parses Go's report of a panic or a fatal error.
fn go_panic(lines: &[&str], source: &SourceFile) -> Option<ErrorMessage> {
    if !lines
        .iter()
        .any(|line| line.starts_with("goroutine ") || line.starts_with("runtime stack:"))
    {
        return None;
    }

    let starts_panic =
        |line: &&str| line.starts_with("panic: ") || line.starts_with("fatal error: ");
    let start = lines.iter().position(starts_panic)?;
    let location = lines[start..].iter().find_map(|line| source.line_in(line));
    Some(ErrorMessage::new(lines[start], location))
}

/// Parses libstdc++'s report of an uncaught exception, which has no source location.
fn cpp_exception(lines: &[&str], _: &SourceFile) -> Option<ErrorMessage> {
    let (_, name) = lines.iter().find_map(|line| line.split_once("throwing an instance of "))?;
    let what = lines.iter().find_map(|line| line.trim().strip_prefix("what(): "));
    let text = name.trim_matches('\'').to_owned() + what.unwrap_or_default();
    Some(ErrorMessage::thrown(&text, None))
}

/// Parses Rust's report of a failed allocation or a panic.
fn rust_panic(lines: &[&str], source: &SourceFile) -> Option<ErrorMessage> {
    let is_allocation_failure =
        |line: &&&str| line.starts_with("memory allocation of") && line.ends_with(" failed");
    let allocation_failure =
        lines.iter().find(is_allocation_failure).map(|line| ErrorMessage::new(line, None));
    allocation_failure.or_else(|| {
        lines.windows(2).find_map(|pair| {
            let panic = &pair[0][pair[0].find(" panicked at ")? + 1..];
            Some(ErrorMessage::new(&[panic, pair[1].trim()].join(" "), source.line_in(panic)))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::super::message::tests::parts;
    use super::*;

    #[test]
    fn a_crash_gives_its_exception_file_and_line() {
        for (copy, stderr, expected) in [
            (
                "main.py",
                "Traceback (most recent call last):\n  File \"main.py\", line 7, in <module>\n  File \"/usr/lib/python3/heapq.py\", line 2, in pop\nIndexError: pop from empty list\nbye\n",
                "IndexError | 뱀.x:7 | IndexError: pop from empty list (line 7)",
            ),
            (
                "",
                "Traceback (most recent call last):\n  File \"/a/my.py\", line 7, in <module>\n  File \"/usr/lib/python3/heapq.py\", line 2, in pop\nIndexError: x\n",
                "IndexError | my.py:7 | IndexError: x (line 7)",
            ),
            (
                "A.java",
                "Exception in thread \"main\" java.util.NoSuchElementException\n\tat java.base/java.util.ArrayDeque.pop(ArrayDeque.java:592)\n\tat A.main(A.java:31)\n",
                "java.util.NoSuchElementException | 뱀.x:31 | java.util.NoSuchElementException (line 31)",
            ),
            // JDK 8 has no modules in its frames.
            (
                "A.java",
                "Exception in thread \"main\" java.util.NoSuchElementException\n\tat java.util.Scanner.next(Scanner.java:13)\n\tat A.main(A.java:31)\n",
                "java.util.NoSuchElementException | 뱀.x:31 | java.util.NoSuchElementException (line 31)",
            ),
            (
                "A.java",
                "1 2 Exception in thread \"main\" java.lang.ExceptionInInitializerError\nCaused by: java.lang.ArithmeticException: / by zero\n\tat A.<clinit>(A.java:2)\n",
                "java.lang.ArithmeticException | 뱀.x:2 | java.lang.ArithmeticException: / by zero (line 2)",
            ),
            (
                "Main.kt",
                "Exception in thread \"main\" java.lang.NumberFormatException\n\tat MainKt.read(Main.kt:77)\n\tat MainKt.main(Main.kt:9)\n",
                "java.lang.NumberFormatException | 뱀.x:9 | java.lang.NumberFormatException (line 9)",
            ),
            (
                "Main.java",
                "Exception in thread \"main\" java.lang.StackOverflowError\n\tat Main.f(Main.java:3)\n",
                "java.lang.StackOverflowError |  | java.lang.StackOverflowError",
            ),
            (
                "main.rs",
                "thread 'main' (77) panicked at main.rs:4:9:\nattempt to subtract with overflow\n",
                " | 뱀.x:4 | panicked at 뱀.x:4:9: attempt to subtract with overflow",
            ),
            (
                "main.mjs",
                "file:///main.mjs:12\nx.y\n^\nTypeError: x is null\n    at run (node:internal/x:5:1)\nNode.js v20.1.0\n",
                "TypeError | 뱀.x:12 | TypeError: x is null (line 12)",
            ),
            (
                "main.go",
                "panic: runtime error: index out of range [3]\n\ngoroutine 1 [running]:\nmain.main()\n\t./main.go:9 +0x1d\n",
                " | 뱀.x:9 | panic: runtime error: index out of range [3] (line 9)",
            ),
            (
                "main.cpp",
                "terminate called after throwing an instance of 'std::out_of_range'\n  what():  deque::at\n",
                "std::out_of_range |  | std::out_of_range deque::at",
            ),
        ] {
            assert_eq!(parts(copy, |source| Some(crash_report(stderr, source)?.error)), expected);
        }
    }

    #[test]
    fn debug_prints_are_not_mistaken_for_a_crash_report() {
        let stderr = "std::bad_alloc\nMemoryError?\nfatal error: out of memory\nstep 2:30\n";
        assert!(crash_report(stderr, &SourceFile::default()).is_none());
        assert_eq!(parts("", |_| last_error_line(stderr)), " |  | step 2:30");
        assert_eq!(last_error_line(" \n"), None);
    }
}
