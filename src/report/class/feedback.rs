//! What a student's feedback says: the mark, the results, the cause with its fix, and a small
//! failing case.
//!
//! The teacher's record of a program may reveal a secret case. So this file takes only the
//! program's name, its verdicts and its patch from that record, and everything else from the
//! program's `Feedback`, which has no secrets.
//!
//! A mark is *held* when baem leaves it empty until the teacher has reviewed it.

use std::io::{self, Write};

use console::strip_ansi_codes;
use maud::{Markup, html};

use super::report::ClassReport;
use super::rows::{Audience, StudentRow};
use crate::class::{Hold, Mark};
use crate::job::feedback::Feedback;
use crate::job::grade::{Scorer, SuiteRuns};
use crate::judge::Verdict;
use crate::patch::Patch;
use crate::report::Replay;
use crate::report::page::{
    CaseView, HtmlFile, Replays, answers, badge, cause_view, failure_list, failure_note, input_box,
    passed_count, patch_view, plain_text, prose,
};
use crate::report::record::DiagnosisRecord;
use crate::snake::game::Case;
use crate::snake::replay::game_to_replay;
use crate::subtask::Points;
use crate::text::{Message, Separator, ToMessage, messages};

messages! {
    enum FeedbackText {
        Heading,
        Title { student: String },
        Late,
        Score { score: Points, out_of: Points },
        Mark(String),
        NoMarkYet,
        /// The program was not graded, as when its language is not installed or a checker crashed.
        GradingFailed,
        /// Says that the teacher set the mark.
        FromTeacher,
        Comment,
        NothingHandedIn,
        Program,
        NotCompiled,
        Subtask,
        SubtaskPoints,
        SubtaskPassed,
        SubtaskFailures,
        PartOf { part: Message, all: Message },
        AllOrNothing,
        Cause,
        /// The heading that replaces `Cause` if the program passes but still has something to fix.
        Caution,
        SmallCase,
        NoExample,
    }
}

/// The feedback of one student, which can be written as a page or as plain text.
pub struct StudentFeedback<'a> {
    row: &'a StudentRow<'a>,
    report: &'a ClassReport,
    scorer: &'a Scorer<'a>,
    /// The program that the mark is based on. It is `None` if the student has no program, or if its
    /// score is not known.
    program: Option<MarkedProgram<'a>>,
}

struct MarkedProgram<'a> {
    name: &'a str,
    runs: &'a SuiteRuns,
    feedback: &'a Feedback,
    diagnosis: DiagnosisRecord,
    patch: Option<&'a Patch>,
}

impl<'a> StudentFeedback<'a> {
    pub fn new(row: &'a StudentRow<'a>, report: &'a ClassReport, scorer: &'a Scorer<'a>) -> Self {
        let marked = row.solver.zip(report.result.feedback_for(row.grade));
        let program =
            marked.filter(|_| row.grade.score.is_some()).map(|(solver, feedback)| MarkedProgram {
                name: &solver.name,
                runs: &solver.runs,
                feedback,
                diagnosis: diagnosis_for_student(feedback),
                patch: solver.patch.as_ref(),
            });
        Self { row, report, scorer, program }
    }

    pub fn write_page(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut replays = Replays::without_mistake_names();
        let mut replay = Markup::default();
        if let Some((program, case)) = self.game()
            && let Some(game) = replays.record(case.clone())
        {
            let diagnosis = &program.diagnosis;
            replay = replays.view(&game, &diagnosis.models, diagnosis.first_wrong_second);
        }
        let title = FeedbackText::Title { student: self.row.student.name.clone() }.into();
        HtmlFile { title, body: self.body(replay), games: replays.games() }.write(out)
    }

    /// Returns the feedback as plain text, with the board drawn as in a terminal.
    pub fn to_text(&self) -> String {
        let drawing = self.game().and_then(|(program, case)| {
            let replay = Replay::of(case, program.diagnosis.likeliest_model()).ok()?;
            Some(replay.render_key_second(program.diagnosis.first_wrong_second))
        });
        let board =
            html! { @if let Some(drawing) = drawing { pre { (strip_ansi_codes(&drawing)) } } };
        plain_text(&self.body(board))
    }

    /// Returns the program and the small case that it fails, if that case can be replayed as a game
    /// of Snake.
    fn game(&self) -> Option<(&MarkedProgram<'a>, &Case)> {
        let program = self.program.as_ref()?;
        Some((program, game_to_replay(program.feedback.example.as_ref()?)?))
    }

    fn body(&self, replay: Markup) -> Markup {
        let student = self.row.student;
        let id = Some(self.row.shown_id()).filter(|id| *id != student.name);
        let late = student.is_late.then_some(FeedbackText::Late);
        let about = [student.name.to_message(), id.to_message(), late.to_message()];
        html! {
            main.feedback {
                header {
                    h1 { (FeedbackText::Heading) }
                    p { (Message::join(Separator::Comma, about)) }
                }
                (self.mark_section())
                @if let Some(program) = &self.program {
                    (self.results_section(program))
                    (self.cause_section(program))
                    (self.example_section(program, replay))
                }
            }
        }
    }

    fn mark_section(&self) -> Markup {
        let grade = self.row.grade;
        let mark = match (grade.mark.points(), self.report.result.scale.full_mark) {
            _ if self.row.held().is_some() => FeedbackText::NoMarkYet,
            (Some(score), Some(out_of)) => FeedbackText::Score { score, out_of },
            _ => FeedbackText::Mark(grade.mark.to_string()),
        };
        let was_not_run = grade.mark.holds().iter().any(|hold| matches!(hold, Hold::NotRun(_)));
        let is_absent = grade.verdict == Verdict::Missing && matches!(grade.mark, Mark::Earned(_));
        let remarks = self.row.remarks(Audience::Student);
        let comment = &self.row.student.decision.comment;

        html! {
            section #mark {
                p.mark { (mark) }
                @if was_not_run { p { (FeedbackText::GradingFailed) } }
                @if self.is_teachers_mark() { p { (FeedbackText::FromTeacher) } }
                @if is_absent {
                    p { (FeedbackText::NothingHandedIn) }
                } @else if !remarks.is_empty() {
                    ul.remarks { @for remark in remarks { li { (prose(remark)) } } }
                }
                @if !comment.is_empty() {
                    div.remark {
                        p { strong { (FeedbackText::Comment) } }
                        @for line in comment.lines() { p { (line.to_message()) } }
                    }
                }
            }
        }
    }

    fn is_teachers_mark(&self) -> bool {
        matches!(self.row.grade.mark, Mark::Decided(_) | Mark::OnSheet { .. })
    }

    fn results_section(&self, program: &MarkedProgram) -> Markup {
        let verdict = self.row.grade.verdict;
        let case_count = self.report.programs.job.cases.cases.len();
        let verdicts: Vec<_> = (0..case_count).map(|case| program.runs.verdict_on(case)).collect();
        html! {
            section #results {
                h2 { (FeedbackText::Program) " " (badge(verdict)) }
                p.hint { (program.name.to_message()) }
                @if verdict == Verdict::CompileError {
                    p { (FeedbackText::NotCompiled) }
                } @else {
                    (passed_count(&verdicts))
                    (failure_list(&verdicts))
                    @if !self.scorer.subtasks.is_empty() { (self.subtask_table(program.runs)) }
                }
            }
        }
    }

    fn subtask_table(&self, runs: &SuiteRuns) -> Markup {
        // The subtasks' points would not add up to a mark that the teacher set.
        let shows_points = !self.is_teachers_mark();
        let scale = self.report.result.scale;
        let part_of = |part: &dyn ToMessage, all: &dyn ToMessage| FeedbackText::PartOf {
            part: part.to_message(),
            all: all.to_message(),
        };
        html! {
            table.by-subtask {
                thead {
                    tr {
                        th scope="col" { (FeedbackText::Subtask) }
                        @if shows_points { th scope="col" { (FeedbackText::SubtaskPoints) } }
                        th scope="col" { (FeedbackText::SubtaskPassed) }
                        th scope="col" { (FeedbackText::SubtaskFailures) }
                    }
                }
                tbody {
                    @for (result, (_, cases)) in self.scorer.by_subtask(runs).zip(&self.scorer.subtasks) {
                        @let verdicts = Vec::from_iter(cases.iter().map(|&case| runs.verdict_on(case)));
                        @let passed = verdicts.iter().filter(|&&verdict| verdict == Verdict::Accepted);
                        @let earned = scale.apply(result.score.unwrap_or_default());
                        tr {
                            td { (result.definition.name.to_message()) }
                            @if shows_points { td { (part_of(&earned, &scale.apply(result.definition.points))) } }
                            td { (part_of(&passed.count(), &cases.len())) }
                            td { (failure_list(&verdicts)) }
                        }
                    }
                }
            }
            @if shows_points { p.hint { (FeedbackText::AllOrNothing) } }
        }
    }

    fn cause_section(&self, program: &MarkedProgram) -> Markup {
        let feedback = program.feedback;
        let verdict = self.row.grade.verdict;
        let compiler_output = feedback.compiler_output.as_deref();
        let cause = html! {
            (failure_note(&feedback.note, verdict))
            (cause_view(feedback.line.as_ref(), &program.diagnosis, compiler_output))
            @if let Some(patch) = program.patch { (patch_view(patch)) }
        };
        let heading =
            if verdict == Verdict::Accepted { FeedbackText::Caution } else { FeedbackText::Cause };
        html! { @if !cause.0.is_empty() { section #cause { h2 { (heading) } (cause) } } }
    }

    fn example_section(&self, program: &MarkedProgram, replay: Markup) -> Markup {
        let Some(example) = &program.feedback.example else {
            return html! {
                @if self.row.grade.verdict.shows_a_bug() {
                    section { p { (FeedbackText::NoExample) } }
                }
            };
        };
        let view = CaseView {
            answers: answers(example.shown_answer(), Some(&example.run)),
            input: input_box(&example.case.to_text()),
            replay,
        };
        html! { section #example { h2 { (FeedbackText::SmallCase) } (view) } }
    }
}

/// Returns the diagnosis as worded for a student, without baem's names for mistakes and without its
/// commands.
fn diagnosis_for_student(feedback: &Feedback) -> DiagnosisRecord {
    let diagnosis = feedback.diagnosis.as_ref();
    let explanation = diagnosis.map(|diagnosis| diagnosis.causes()).unwrap_or_default();
    DiagnosisRecord { explanation, ..DiagnosisRecord::new(diagnosis) }
}
