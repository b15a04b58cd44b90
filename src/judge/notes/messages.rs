//! Picking the cause of a failure from what a compiler or a program wrote to stderr.

use crate::files::printable::{cut, escape_controls};
use crate::judge::{Protection, Sandbox};

const MAX_NOTE: usize = 200;

/// The compiler's first error, with its line.
pub fn compile_error(messages: &str) -> String {
    let lines = filled_lines(messages);
    let is_error = |line: &&str| {
        line.starts_with("error") || line.contains(": error") || line.contains(" error: ")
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
            .or_else(|| go_compile_error(&lines))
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
        .or_else(|| rust_panic(&lines))
        .or_else(|| node_error(&lines))
        .or_else(|| go_panic(&lines))
        .or_else(|| cpp_exception(&lines)))
    .or_else(|| {
        let error = lines.iter().find(|line| line.starts_with("Error: "));
        error.or(lines.last()).map(|line| (*line).to_owned())
    });
    shortened(&note.unwrap_or_default())
}

/// A hint, where the messages tell of something that the sandbox refuses.
pub fn refusal(messages: &str, sandbox: Sandbox) -> Option<&'static str> {
    let says = |words: &str| messages.to_lowercase().contains(words);
    if sandbox.keeps(Protection::Reading) && says("permission denied") {
        Some("the sandbox closes other files; `--allow-read` opens one")
    } else if sandbox.keeps(Protection::Network) && says("operation not permitted") {
        Some("the sandbox refuses new processes, sockets and signals")
    } else {
        None
    }
}

fn go_compile_error(lines: &[&str]) -> Option<String> {
    let error = lines.iter().find(|line| line.contains(".go:"))?;
    Some(error.trim_start_matches("./").to_owned())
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
    // Frames of the JDK carry a module, as in `java.base/`.
    let own_frame = lines[start..].iter().find(|line| {
        line.starts_with("at ") && !line.contains('/') && !line.starts_with("at kotlin.")
    });
    let line = own_frame.and_then(|frame| frame.rsplit_once(':'));
    Some(with_line(exception, line.map(|(_, line)| line)))
}

fn node_error(lines: &[&str]) -> Option<String> {
    lines
        .iter()
        .find(|line| line.starts_with("Node.js v") || line.contains("(node:"))?;
    let error = lines.iter().find(|line| {
        let name = line.split([':', ' ']).next().unwrap_or_default();
        name.ends_with("Error") && name.chars().all(char::is_alphabetic)
    })?;
    let line = lines.iter().find_map(|line| {
        let (_, place) = line.split_once("main.")?;
        Some(place.split_once("js:")?.1)
    });
    Some(with_line(error, line))
}

fn go_panic(lines: &[&str]) -> Option<String> {
    let starts_panic =
        |line: &&&str| line.starts_with("panic: ") || line.starts_with("fatal error: ");
    let panic = lines.iter().find(starts_panic)?;
    let frame = lines.iter().find_map(|line| line.split_once("main.go:"));
    Some(with_line(panic, frame.map(|(_, line)| line)))
}

fn cpp_exception(lines: &[&str]) -> Option<String> {
    let (_, name) = lines
        .iter()
        .find_map(|line| line.split_once("throwing an instance of "))?;
    let what = lines.iter().find_map(|line| line.strip_prefix("what(): "));
    Some(name.trim_matches('\'').to_owned() + what.unwrap_or_default())
}

/// `place` starts with the number of the line. A stack overflow ends anywhere, so it gets none.
fn with_line(error: &str, place: Option<&str>) -> String {
    let line = place.and_then(|place| place.split(|next: char| !next.is_ascii_digit()).next());
    let overflows = ["StackOverflow", "stack overflow", "call stack size"];
    match line.filter(|line| !line.is_empty() && !overflows.iter().any(|it| error.contains(it))) {
        Some(line) => format!("{error} (line {line})"),
        None => error.to_owned(),
    }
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
    escape_controls(&cut(note, MAX_NOTE))
}
