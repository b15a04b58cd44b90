//! Finding a language's programs on this machine, and filling in its commands.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::language::{Language, Tool};

pub struct Toolchain {
    tools: Vec<(&'static str, PathBuf)>,
}

impl Toolchain {
    /// Fails with what to install.
    pub fn find(language: &'static Language) -> Result<Self, String> {
        let tools = language.tools.iter().map(|tool| match locate(tool) {
            Ok(path) => Ok((tool.name.as_str(), path)),
            Err(trouble) => Err(format!(
                "{} {trouble}; install {}",
                tool.name, language.install
            )),
        });
        Ok(Self {
            tools: tools.collect::<Result<_, _>>()?,
        })
    }

    /// Splits `template` before it fills in the values, so that a value is never split.
    pub fn command(&self, template: &str, values: &[(&str, OsString)]) -> Vec<OsString> {
        let words = template.split_whitespace().map(|word| {
            match self.tools.iter().find(|(name, _)| *name == word) {
                Some((_, path)) => path.into(),
                None => fill_in(word, values),
            }
        });
        words.collect()
    }
}

/// The absolute path of a program, looked up as a shell would.
pub fn find_program(name: impl AsRef<Path>) -> Option<PathBuf> {
    std::path::absolute(which::which(name.as_ref()).ok()?).ok()
}

fn locate(tool: &Tool) -> Result<PathBuf, &'static str> {
    let on_path = find_program(&tool.name).ok_or("was not found")?;
    let Some(arguments) = &tool.locate else {
        return Ok(on_path);
    };
    let answer = Command::new(&on_path)
        .args(arguments)
        .stdin(Stdio::null())
        .output();
    let answer = answer
        .ok()
        .filter(|answer| answer.status.success())
        .ok_or("does not start")?;
    let mut real = PathBuf::from(String::from_utf8_lossy(&answer.stdout).trim());
    real.extend(&tool.within);
    Ok(if real.is_file() { real } else { on_path })
}

fn fill_in(word: &str, values: &[(&str, OsString)]) -> OsString {
    let mut filled = OsString::new();
    // Braces alternate, so every second piece is a name.
    for (index, piece) in word.split(['{', '}']).enumerate() {
        match values
            .iter()
            .find(|(name, _)| index % 2 == 1 && *name == piece)
        {
            Some((_, value)) => filled.push(value),
            None => filled.push(piece),
        }
    }
    filled
}
