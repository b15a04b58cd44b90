//! One line on why a build or a run failed, picked from what it wrote to stderr.
//!
//! A note holds nothing that varies between runs, such as a temporary path or a thread's number.

use crate::files::printable::{cut, escape_controls};

const LONGEST_NOTE: usize = 200;

/// The compiler's first error, with its line.
pub fn compile_error(messages: &str) -> String {
    let lines = filled_lines(messages);
    let is_error = |line: &&str| {
        line.starts_with("error") || line.contains(": error") || line.contains("fatal error")
    };
    let undefined = lines
        .iter()
        .find_map(|line| line.find("undefined reference").map(|at| &line[at..]));
    let note = match (lines.iter().position(is_error), undefined) {
        (Some(first), _) if !lines[first].starts_with("collect2") || undefined.is_none() => {
            // rustc gives the place on the next line.
            match lines
                .get(first + 1)
                .and_then(|next| next.strip_prefix("--> "))
            {
                Some(place) => format!("{place}: {}", lines[first]),
                None => lines[first].to_owned(),
            }
        }
        (_, Some(undefined)) => undefined.to_owned(),
        _ => python_error(&lines)
            .or_else(|| lines.last().map(|line| (*line).to_owned()))
            .unwrap_or_default(),
    };
    shortened(&note)
}

/// The exception or the panic, with its line; else the last thing said.
pub fn crash(messages: &str) -> String {
    let lines = filled_lines(messages);
    let note = (python_error(&lines)
        .or_else(|| java_exception(&lines))
        .or_else(|| rust_panic(&lines)))
    .or_else(|| {
        let error = lines.iter().find(|line| line.starts_with("Error: "));
        error.or(lines.last()).map(|line| (*line).to_owned())
    });
    shortened(&note.unwrap_or_default())
}

fn python_error(lines: &[&str]) -> Option<String> {
    let frames = lines
        .iter()
        .rev()
        .filter_map(|line| line.strip_prefix("File \"")?.split_once("\", line "));
    let (_, place) = frames.min_by_key(|(file, _)| !file.ends_with("main.py"))?;
    let line = place.split(',').next()?;
    Some(format!("{} (line {line})", lines.last()?))
}

fn java_exception(lines: &[&str]) -> Option<String> {
    let start = lines
        .iter()
        .position(|line| line.starts_with("Exception in thread \""))?;
    let (_, exception) = lines[start].split_once("\" ")?;
    // Frames of the JDK carry a module, as in `java.base/`. A stack overflow ends anywhere.
    let own_frame = lines[start..]
        .iter()
        .find(|line| line.starts_with("at ") && !line.contains('/'));
    let line = own_frame
        .filter(|_| !exception.contains("StackOverflow"))
        .and_then(|frame| frame.rsplit_once(':'));
    Some(match line {
        Some((_, line)) => format!("{exception} (line {})", line.trim_end_matches(')')),
        None => exception.to_owned(),
    })
}

fn rust_panic(lines: &[&str]) -> Option<String> {
    lines.windows(2).find_map(|pair| {
        let (_, place) = pair[0].split_once(" panicked at ")?;
        Some(format!("panicked at {place} {}", pair[1]))
    })
}

fn filled_lines(text: &str) -> Vec<&str> {
    text.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect()
}

fn shortened(note: &str) -> String {
    escape_controls(&cut(note, LONGEST_NOTE))
}
