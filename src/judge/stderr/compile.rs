//! Extracting the most useful error from a compiler's output.

use super::crash::python_error;
use super::message::{ErrorMessage, SourceFile, is_indented, non_empty_lines};

/// Phrases that begin the useful part of a linker's error message.
const LINKER_ERRORS: [&str; 5] = [
    "undefined reference",
    "relocation truncated",
    "cannot find",
    "multiple definition",
    "unable to find",
];

/// Returns the compiler's first error, with its line in the source if that can be found. Returns
/// `None` if the compiler printed nothing.
pub fn compile_error(output: &str, source: &SourceFile) -> Option<ErrorMessage> {
    let lines = non_empty_lines(output);
    let first = lines.iter().position(|line| is_error(line));
    let error = first
        .and_then(|first| error_in_source(&lines, first, source))
        .or_else(|| python_error(&lines, source))
        .or_else(|| linker_error(&lines))
        .or_else(|| first.map(|first| ErrorMessage::new(lines[first], None)))
        .or_else(|| error_without_keyword(&lines, source))?;
    let whole = Some(output.trim_end().to_owned());
    Some(ErrorMessage { whole, ..error })
}

pub fn count_errors(output: &str) -> usize {
    output.lines().filter(|line| is_error(line)).count()
}

/// Tells whether javac failed to write a class file. Such an error has a source location, but is
/// not the source's fault.
pub fn is_write_error(error: &ErrorMessage) -> bool {
    error.text.contains("while writing")
}

fn is_error(line: &str) -> bool {
    !is_indented(line)
        && (line.starts_with("error") || line.contains(": error") || line.contains(" error: "))
}

/// Returns the error at `lines[first]`, if it can be traced to a line of the source.
fn error_in_source(lines: &[&str], first: usize, source: &SourceFile) -> Option<ErrorMessage> {
    let above = &lines[..first];
    let error = lines[first];
    let below = &lines[first + 1..];
    let notes = || below.iter().take_while(|line| !is_error(line));
    if let Some(place) = source.line_in(error) {
        // Append the missing symbol or the reason, which javac prints below the quoted code.
        let detail = notes().find_map(|line| {
            ["symbol:", "reason:"].iter().find_map(|label| line.trim().strip_prefix(label))
        });
        let parts: Vec<_> =
            [error.trim_end_matches(';')].into_iter().chain(detail.map(str::trim)).collect();
        return Some(ErrorMessage::new(&parts.join(": "), Some(place)));
    }

    // The error line has no source location, so search the lines around it. rustc prints the
    // location on the next line. For an error in a library header, GCC prints the source line that
    // led to it.
    // In GCC's output, "required from" lines trace template instantiations, and "included from"
    // lines trace includes.
    let (includes, instantiations): (Vec<&&str>, Vec<_>) = above
        .iter()
        .rev()
        .partition(|line| line.trim().starts_with("from ") || line.contains("included from"));
    let instantiations = instantiations.into_iter().filter(|line| line.contains("required "));
    let place =
        instantiations.chain(notes()).chain(includes).find_map(|line| source.line_in(line))?;
    // Drop the header's location before the word "error", and show the source's location instead.
    let reason = &error[error.find("error")?..];
    let reason = error.rfind(": error").map_or(reason, |at| &error[at + 2..]);
    Some(ErrorMessage::new(&format!("{}:{}: {reason}", place.file, place.line), Some(place)))
}

/// Returns the linker's own error message, since the compiler only says that the linker failed.
fn linker_error(lines: &[&str]) -> Option<ErrorMessage> {
    let reason = lines.iter().find_map(|line| {
        let start = LINKER_ERRORS.iter().find_map(|reason| line.find(reason))?;
        Some(&line[start..])
    });
    // If no known phrase is found, take the line before GCC's "collect2: error" summary.
    let summary = || lines.iter().position(|line| line.starts_with("collect2"));
    let reason = reason.or_else(|| lines[..summary()?].last().copied())?;
    Some(ErrorMessage::new(reason, None))
}

/// Parses errors that lack the word "error", such as Go's errors and Python's short form for
/// indentation errors. Falls back to the last line.
fn error_without_keyword(lines: &[&str], source: &SourceFile) -> Option<ErrorMessage> {
    let located_error = lines.iter().find_map(|line| {
        Some(ErrorMessage::new(line.trim_start_matches("./"), Some(source.line_in(line)?)))
    });
    let last = lines.last()?;
    // For example: `Sorry: IndentationError: unexpected indent (main.py, line 8)`.
    let short_form = || {
        let (text, place) = last.strip_prefix("Sorry: ")?.rsplit_once(" (")?;
        Some(ErrorMessage::thrown(text, source.line_in(&place.replace(", line ", ":"))))
    };
    Some(located_error.or_else(short_form).unwrap_or_else(|| ErrorMessage::new(last, None)))
}

#[cfg(test)]
mod tests {
    use super::super::message::tests::parts;
    use super::*;

    #[test]
    fn a_compile_error_gives_the_users_file_and_line_once() {
        for (copy, output, expected) in [
            (
                "main.c",
                "main.c: In function:\nmain.c:2:1: warning: y\n    2 | puts(\"an error: \")\nmain.c:3:5: error: domain.c\n",
                " | 뱀.x:3 | 뱀.x:3:5: error: domain.c",
            ),
            (
                "main.rs",
                "error[E0425]: no x\n --> main.rs:2:1\n",
                " | 뱀.x:2 | 뱀.x:2: error[E0425]: no x",
            ),
            (
                "main.go",
                "# main\n./main.go:6:2: undefined: x\n",
                " | 뱀.x:6 | 뱀.x:6:2: undefined: x",
            ),
            (
                "main.py",
                "Sorry: IndentationError: unexpected indent (main.py, line 8)",
                "IndentationError | 뱀.x:8 | IndentationError: unexpected indent (line 8)",
            ),
            (
                "main.c",
                "a.o: undefined reference to `f'\ncollect2: error: ld\n",
                " |  | undefined reference to `f'",
            ),
            (
                "main.c",
                "/usr/bin/ld: cannot find -lm\ncollect2: error: ld\n",
                " |  | cannot find -lm",
            ),
            (
                "main.c",
                "/usr/bin/ld: a new reason\ncollect2: error: ld\n",
                " |  | /usr/bin/ld: a new reason",
            ),
        ] {
            assert_eq!(parts(copy, |source| compile_error(output, source)), expected);
        }
    }
}
