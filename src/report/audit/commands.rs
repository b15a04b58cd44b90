//! The `baem gen` commands that would add the cases that a suite lacks.

use std::path::Path;

use crate::audit::Audit;
use crate::files::encoding::path_text;
use crate::game::Limits;
use crate::generate::Remedy;
use crate::text::shell_word;

/// Each remedy with the command that writes its case to a new folder within `suite`.
pub fn commands<'a>(audit: &'a Audit, suite: &Path) -> Vec<(&'a Remedy, String)> {
    let (remedies, suite) =
        (&audit.gaps.remedies, suite.join(audit.subtask.as_deref().unwrap_or_default()));
    let folders = (1..).map(|number| suite.join(format!("extra-{number}")));
    let pairs = remedies.iter().zip(folders.filter(|it| !it.exists()));
    (pairs.map(|(remedy, folder)| (remedy, command(remedy, &folder)))).collect()
}

fn command(remedy: &Remedy, folder: &Path) -> String {
    let (generator, seed) = (remedy.generator, remedy.seed);
    let mut command = format!("baem gen --family {} --seed {seed}", generator.name());
    for range in generator.ranges().to_string().split_whitespace() {
        command += &format!(" --{}", range.replace('=', " "));
    }
    if generator.limits() != Limits::BOJ {
        command += &format!(" --limits {}", shell_word(&generator.limits().to_string()));
    }
    format!("{command} --out {}", shell_word(&path_text(folder)))
}
