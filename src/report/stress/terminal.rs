//! A counterexample as text for the terminal, with its cause and its board.

use std::path::Path;

use super::files::counterexample_file;
use crate::diagnosis::{Counterexample, Diagnosis};
use crate::files::encoding::path_text;
use crate::job::JobResult;
use crate::job::stress::{SearchOutcome, StressRuns};
use crate::judge::Verdict;
use crate::report::Replay;
use crate::report::columns::Caption;
use crate::report::details::DetailLines;
use crate::report::frame::FailureBlock;
use crate::snake::diagnosis::NamesModels;
use crate::snake::replay::game_to_replay;
use crate::text::{Message, ToMessage, messages, shell_word};

/// With more failures than this, each case takes one line and no board is drawn.
const MAX_IN_FULL: usize = 3;
const MAX_LINES_SHOWN: usize = 30;

messages! {
    pub enum StressText {
        Extent { solvers: usize, cases: u64, seed: u64 },
        OnCase { case: String, shrunk: Message },
        ShrinkResult { verdict: Verdict, shrunk: Message },
        Shrunk { before: usize, after: usize },
        LongInput { lines: usize },
    }
}

pub fn failure(job: &JobResult<StressRuns>, index: usize, folder: &Path) -> Option<FailureBlock> {
    let (solver, mut block) = (&job.solvers[index], FailureBlock::default());
    let SearchOutcome::Failed(origin, found) = &solver.runs.outcome else {
        solver.sanitizer.as_ref()?.input.as_ref()?;
        block.details.add(Caption::Input, [folder.join(counterexample_file(job, index))]);
        block.details.add_cause_of(solver);
        return Some(block);
    };
    let mut failures = job.solvers.iter().flat_map(|it| it.runs.counterexample());
    let (in_full, details) = (failures.nth(MAX_IN_FULL).is_none(), &mut block.details);
    let (case, shrunk) = (origin.case.clone(), shrinkage(found));
    block.case = StressText::OnCase { case, shrunk }.into();
    let input = found.case.to_text();
    match found.case.lines() {
        lines if lines > MAX_LINES_SHOWN => {
            details.add(Caption::Input, [StressText::LongInput { lines }])
        }
        _ if in_full => details.add(Caption::Input, input.lines()),
        _ => details.add(Caption::Input, [input.trim_end().replace('\n', " / ")]),
    }
    details.add_answers(&found.answer, &found.run);
    details.add_cause_of(solver);
    let Some(game) = game_to_replay(found) else {
        return Some(block);
    };
    let model = solver.diagnosis.as_ref().and_then(Diagnosis::first_model);
    let mistake = model.map(|model| format!(" --mistake {}", shell_word(&model.name())));
    let file = shell_word(&path_text(&folder.join(counterexample_file(job, index))));
    let command = format!("baem replay {file}{}", mistake.unwrap_or_default());
    details.add(Caption::Replay, [command]);
    if in_full && let Ok(replay) = Replay::of(game, model) {
        block.board = format!("\n{}", replay.render_key_second());
    }
    Some(block)
}

/// The lines that `shrink` prints on stderr about its case.
pub fn describe_shrinking(found: &Counterexample, diagnosis: Option<&Diagnosis>) -> Vec<String> {
    let (verdict, shrunk) = (found.run.verdict, shrinkage(found));
    let mut lines = DetailLines(vec![StressText::ShrinkResult { verdict, shrunk }.to_string()]);
    lines.add_answers(&found.answer, &found.run);
    let unsteady = diagnosis.filter(|diagnosis| matches!(diagnosis, Diagnosis::Unsteady));
    lines.add_cause(found.run.note(), found.run.source_line(), unsteady);
    lines.0
}

fn shrinkage(found: &Counterexample) -> Message {
    let (before, after) = (found.lines_before, found.case.lines());
    ((after < before).then_some(StressText::Shrunk { before, after })).to_message()
}
