//! Extracting the error, with its exception and its line, from a compiler's or a solver's stderr.
//! The result has nothing that varies between runs, such as a temporary path or a thread's number.

use serde::{Deserialize, Serialize};

use crate::text::{Message, ToMessage, cut, messages};

const MAX_CHARACTERS: usize = 200;

/// One error line from another program. Journals and shards store it under these field names.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ErrorMessage {
    pub text: String,
    /// The exception's type, such as `IndexError` or `std::out_of_range`.
    pub exception: Option<String>,
    pub location: Option<SourceLine>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceLine {
    /// The name of baem's copy of the source.
    pub file: String,
    pub line: u32,
}

messages! {
    enum ErrorText {
        WithLine { text: String, line: Option<u32> },
    }
}

impl ToMessage for ErrorMessage {
    fn to_message(&self) -> Message {
        let is_stated = |it: &&SourceLine| self.text.contains(&format!("{}:{}", it.file, it.line));
        let line = self.location.as_ref().filter(|it| !is_stated(it));
        let (text, line) = (self.text.clone(), line.map(|it| it.line));
        ErrorText::WithLine { text, line }.into()
    }
}

impl ErrorMessage {
    fn new(text: &str, location: Option<SourceLine>) -> Self {
        // A stack overflow can end on any line.
        let overflows = ["StackOverflow", "stack overflow", "call stack size"];
        Self {
            text: cut(text, MAX_CHARACTERS),
            exception: None,
            location: location.filter(|_| !overflows.iter().any(|it| text.contains(it))),
        }
    }

    /// `text` starts with the type of the exception.
    fn thrown(text: &str, location: Option<SourceLine>) -> Self {
        let name = text.split(' ').next().unwrap_or_default();
        Self {
            exception: Some(cut(name.trim_end_matches(':'), MAX_CHARACTERS)),
            ..Self::new(text, location)
        }
    }

    /// For a compiler's line, which starts with its location.
    fn located(text: &str) -> Self {
        Self::new(text, text.split(' ').next().and_then(SourceLine::parse))
    }
}

impl SourceLine {
    /// From `file:line` and whatever follows. A stack frame may have more in front of the file.
    fn parse(text: &str) -> Option<Self> {
        text.match_indices(':').find_map(|(colon, _)| {
            let file = text[..colon].rsplit([' ', '(', '/', '\\']).next()?;
            let digits = text[colon + 1..].split(|next: char| !next.is_ascii_digit());
            let (file, line) = (file.to_owned(), digits.into_iter().next()?.parse().ok()?);
            Some(Self { file, line })
        })
    }
}

/// The compiler's first error. None if stderr is empty.
pub fn compile_error(stderr: &str) -> Option<ErrorMessage> {
    let lines = filled_lines(stderr);
    let is_error = |line: &&str| {
        line.starts_with("error") || line.contains(": error") || line.contains(" error: ")
    };
    let undefined =
        (lines.iter()).find_map(|line| Some(&line[line.find("undefined reference")?..]));
    match (lines.iter().position(is_error), undefined) {
        (Some(first), _) if !lines[first].starts_with("collect2") || undefined.is_none() => {
            // rustc gives the location on the next line.
            let location = lines.get(first + 1).and_then(|it| it.strip_prefix("--> "));
            let parts: Vec<_> = location.into_iter().chain([lines[first]]).collect();
            Some(ErrorMessage::located(&parts.join(": ")))
        }
        (_, Some(undefined)) => Some(ErrorMessage::new(undefined, None)),
        _ => python_error(&lines).or_else(|| {
            let go = lines.iter().find(|line| line.contains(".go:"));
            let go = go.map(|line| line.trim_start_matches("./"));
            go.or(lines.last().copied()).map(ErrorMessage::located)
        }),
    }
}

/// The exception or the panic that ended a run; else the last line of stderr.
pub fn crash(stderr: &str) -> Option<ErrorMessage> {
    let lines = filled_lines(stderr);
    let readers = [
        python_error,
        java_exception,
        rust_panic,
        node_error,
        go_panic,
        cpp_exception,
    ];
    readers.iter().find_map(|read| read(&lines)).or_else(|| {
        let error = lines.iter().find(|line| line.starts_with("Error: "));
        Some(ErrorMessage::new(error.or(lines.last())?, None))
    })
}

fn python_error(lines: &[&str]) -> Option<ErrorMessage> {
    let frames = lines.iter().rev();
    let frames = frames.filter_map(|line| line.strip_prefix("File \"")?.split_once("\", line "));
    let (file, line) = frames.min_by_key(|(file, _)| !file.ends_with("main.py"))?;
    let location = SourceLine::parse(&format!("{file}:{line}"));
    Some(ErrorMessage::thrown(lines.last()?, location))
}

fn java_exception(lines: &[&str]) -> Option<ErrorMessage> {
    let start = (lines.iter()).position(|line| line.starts_with("Exception in thread \""))?;
    let (_, exception) = lines[start].split_once("\" ")?;
    // Frames of the JDK carry a module, as in `java.base/`.
    let own_frame = lines[start..].iter().find(|line| {
        line.starts_with("at ") && !line.contains('/') && !line.starts_with("at kotlin.")
    });
    Some(ErrorMessage::thrown(
        exception,
        own_frame.and_then(|it| SourceLine::parse(it)),
    ))
}

fn node_error(lines: &[&str]) -> Option<ErrorMessage> {
    (lines.iter()).find(|line| line.starts_with("Node.js v") || line.contains("(node:"))?;
    let error = lines.iter().find(|line| {
        let name = line.split([':', ' ']).next().unwrap_or_default();
        name.ends_with("Error") && name.chars().all(char::is_alphabetic)
    })?;
    Some(ErrorMessage::thrown(error, first_line_of_main(lines, "js")))
}

fn go_panic(lines: &[&str]) -> Option<ErrorMessage> {
    let starts_panic =
        |line: &&&str| line.starts_with("panic: ") || line.starts_with("fatal error: ");
    let panic = lines.iter().find(starts_panic)?;
    Some(ErrorMessage::new(panic, first_line_of_main(lines, ".go")))
}

fn first_line_of_main(lines: &[&str], extension: &str) -> Option<SourceLine> {
    let mut locations = lines.iter().filter_map(|line| SourceLine::parse(line));
    locations.find(|it| it.file.starts_with("main.") && it.file.ends_with(extension))
}

fn cpp_exception(lines: &[&str]) -> Option<ErrorMessage> {
    let (_, name) = (lines.iter()).find_map(|line| line.split_once("throwing an instance of "))?;
    let what = lines.iter().find_map(|line| line.strip_prefix("what(): "));
    let text = name.trim_matches('\'').to_owned() + what.unwrap_or_default();
    Some(ErrorMessage::thrown(&text, None))
}

fn rust_panic(lines: &[&str]) -> Option<ErrorMessage> {
    lines.windows(2).find_map(|pair| {
        let panic = &pair[0][pair[0].find(" panicked at ")? + 1..];
        Some(ErrorMessage::new(
            &[panic, pair[1]].join(" "),
            SourceLine::parse(panic),
        ))
    })
}

fn filled_lines(text: &str) -> Vec<&str> {
    let lines = text.lines().map(str::trim);
    lines.filter(|line| !line.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(error: Option<ErrorMessage>) -> String {
        let error = error.unwrap();
        let location = error
            .location
            .as_ref()
            .map(|it| format!("{}:{}", it.file, it.line));
        let [exception, location] =
            [error.exception.clone(), location].map(Option::unwrap_or_default);
        format!("{exception} | {location} | {}", error.to_message())
    }

    #[test]
    fn a_crash_gives_its_exception_file_and_line() {
        for (stderr, expected) in [
            (
                "Traceback (most recent call last):\n  File \"main.py\", line 7, in <module>\n  File \"/usr/lib/python3/heapq.py\", line 2, in pop\nIndexError: pop from empty list\n",
                "IndexError | main.py:7 | IndexError: pop from empty list (line 7)",
            ),
            (
                "Exception in thread \"main\" java.util.NoSuchElementException\n\tat java.base/java.util.ArrayDeque.pop(ArrayDeque.java:592)\n\tat 뱀.main(뱀.java:31)\n",
                "java.util.NoSuchElementException | 뱀.java:31 | java.util.NoSuchElementException (line 31)",
            ),
            (
                "Exception in thread \"main\" java.lang.StackOverflowError\n\tat Main.f(Main.java:3)\n",
                "java.lang.StackOverflowError |  | java.lang.StackOverflowError",
            ),
            (
                "thread 'main' (77) panicked at main.rs:4:9:\nattempt to subtract with overflow\n",
                " | main.rs:4 | panicked at main.rs:4:9: attempt to subtract with overflow",
            ),
            (
                "file:///main.mjs:12\nx.y\n^\nTypeError: x is null\n    at run (node:internal/x:5:1)\nNode.js v20.1.0\n",
                "TypeError | main.mjs:12 | TypeError: x is null (line 12)",
            ),
            (
                "panic: runtime error: index out of range [3]\n\ngoroutine 1 [running]:\nmain.main()\n\t./main.go:9 +0x1d\n",
                " | main.go:9 | panic: runtime error: index out of range [3] (line 9)",
            ),
            (
                "terminate called after throwing an instance of 'std::out_of_range'\n  what():  deque::at\n",
                "std::out_of_range |  | std::out_of_range deque::at",
            ),
            ("step 1\nstep 2:30\n", " |  | step 2:30"),
        ] {
            assert_eq!(parts(crash(stderr)), expected);
        }
        assert_eq!(crash(" \n"), None);
    }

    #[test]
    fn a_compile_error_gives_its_file_and_line_once() {
        for (stderr, expected) in [
            (
                "main.c: In function:\nmain.c:3:5: error: x\n",
                " | main.c:3 | main.c:3:5: error: x",
            ),
            (
                "error[E0425]: no x\n --> main.rs:2:1\n",
                " | main.rs:2 | main.rs:2:1: error[E0425]: no x",
            ),
            (
                "# main\n./main.go:6:2: undefined: x\n",
                " | main.go:6 | main.go:6:2: undefined: x",
            ),
            (
                "a.o: undefined reference to `f'\ncollect2: error: ld\n",
                " |  | undefined reference to `f'",
            ),
        ] {
            assert_eq!(parts(compile_error(stderr)), expected);
        }
    }
}
