//! Describes a counterexample in the terminal, with its cause and its board.

use std::path::Path;

use super::record::StressRecord;
use crate::diagnosis::{Counterexample, Diagnosis};
use crate::files::encoding::path_text;
use crate::judge::Verdict;
use crate::report::Replay;
use crate::report::columns::Caption;
use crate::report::details::DetailLines;
use crate::report::job_report::FailureBlock;
use crate::report::record::DiagnosisRecord;
use crate::snake::game::{Limits, Second};
use crate::snake::replay::game_to_replay;
use crate::text::{Message, messages, shell_word};

/// With more failing solvers than this, each case takes one line and no board is drawn.
const MAX_FAILURES_IN_FULL: usize = 3;
/// Longer cases are not printed. The terminal shows only their line count.
const MAX_LINES_SHOWN: usize = 30;

messages! {
    pub enum StressText {
        /// The number of solvers and cases, and the seed, for the summary line.
        Counts { solvers: usize, cases: u64, seed: u64 },
        OnCase { case: String, shrunk: Message },
        ShrinkResult { verdict: Verdict, shrunk: Message },
        /// The line counts before and after shrinking.
        Shrunk { before: usize, after: usize },
        /// Replaces an input that is too long to print.
        LongInput { lines: usize },
    }
}

/// Describes the case on which the solver of `record` fails or has undefined behaviour, if one was
/// found. The description is abbreviated if `all_records` has many failures.
pub fn failure(
    record: &StressRecord,
    all_records: &[StressRecord],
    folder: &Path,
) -> Option<FailureBlock> {
    let input_file = folder.join(&record.details.input_file);
    let mut block = FailureBlock::default();

    let Some(found) = &record.details.counterexample else {
        return record.details.sanitizer_input.is_some().then(|| {
            block.details.add(Caption::Input, [input_file]);
            block.details.add_cause_of(record);
            block
        });
    };

    let failure_count =
        all_records.iter().filter(|other| other.details.counterexample.is_some()).count();
    let shows_full_details = failure_count <= MAX_FAILURES_IN_FULL;
    let case = record.details.found_on.clone().unwrap_or_default();
    block.case = StressText::OnCase { case, shrunk: shrinking_text(found) }.into();
    add_input(&mut block.details, found, shows_full_details);
    block.details.add_answers(found.shown_answer(), &found.run);
    block.details.add_cause_of(record);

    let Some(game) = game_to_replay(found) else {
        return Some(block);
    };
    let model = record.diagnosis.likeliest_model();
    let mut command = format!("baem replay {}", shell_word(&path_text(&input_file)));
    if !game.is_within(Limits::BOJ) {
        command += " --limits large";
    }
    if let Some(model) = model {
        command += &format!(" --mistake {}", shell_word(&model.name()));
    }
    let first_wrong_second = record.diagnosis.first_wrong_second;
    if let Some(Second(second)) = first_wrong_second {
        command += &format!(" --at {second}");
    }
    block.details.add(Caption::Replay, [command]);

    if shows_full_details && let Ok(replay) = Replay::of(game, model) {
        block.board = format!("\n{}", replay.render_key_second(first_wrong_second));
    }
    Some(block)
}

/// Adds the input of a counterexample: line by line, on one line, or only its length.
fn add_input(details: &mut DetailLines, found: &Counterexample, shows_full_details: bool) {
    let lines = found.case.lines();
    if lines > MAX_LINES_SHOWN {
        details.add(Caption::Input, [StressText::LongInput { lines }]);
        return;
    }

    let input = found.case.to_text();
    if shows_full_details {
        details.add(Caption::Input, input.lines());
    } else {
        details.add(Caption::Input, [input.trim_end().replace('\n', " / ")]);
    }
}

/// Returns the lines that `shrink` prints on stderr about its case. The diagnosis is included only
/// if it says that the solver is nondeterministic.
pub fn describe_shrinking(found: &Counterexample, diagnosis: Option<&Diagnosis>) -> Vec<String> {
    let heading =
        StressText::ShrinkResult { verdict: found.run.verdict, shrunk: shrinking_text(found) };
    let unsteady = diagnosis.filter(|diagnosis| matches!(diagnosis, Diagnosis::Unsteady));

    let mut lines = DetailLines(vec![heading.to_string()]);
    lines.add_answers(found.shown_answer(), &found.run);
    lines.add_cause(&found.run.note(), found.run.source_line(), &DiagnosisRecord::new(unsteady));
    lines.0
}

/// Says how many lines the case had before and after shrinking. The message is empty if no line was
/// removed.
fn shrinking_text(found: &Counterexample) -> Message {
    let before = found.lines_before;
    let after = found.case.lines();
    if after < before { StressText::Shrunk { before, after }.into() } else { Message::default() }
}
