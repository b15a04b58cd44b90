//! The web pages: a report, a replay, and the parts that a student's feedback is made of.
//!
//! A page is one file of plain HTML, which can be read where scripts are blocked. `maud` writes
//! that HTML, and escapes every text in it. The script in `web/` adds what HTML cannot do: the
//! playback of a game, sorting and filtering, and the map of all runs.

mod board;
mod case;
mod case_lists;
mod cause;
mod document;
mod markup;
mod overview;
mod patch;
mod plain_text;
mod recording_json;
mod replay;
mod report;
mod row;
mod shared_parts;
mod table;

pub use case::{CaseView, answers, input_box};
pub use cause::{cause_view, failure_list, failure_note, passed_count};
#[cfg(test)]
pub use document::SCRIPTS;
pub use document::{HtmlFile, owner_of_page, with_checksum};
pub use markup::{badge, prose};
pub use overview::ReviewItem;
pub use patch::patch_view;
pub use plain_text::plain_text;
pub use replay::{Replays, replay_page};
pub use report::{Page, PageKind};
pub use row::{SolverRow, StudentDetails, SubtaskCell};
