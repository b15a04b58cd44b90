//! Turning an edited source into a `Patch`: its hunks for display, and a unified diff of the file
//! as it was saved.
//!
//! Edits are made on text in UTF-8 with LF. The diff must fit the user's bytes, so unchanged lines
//! are taken from the saved file, and only new lines are encoded.

use std::io::Write;

use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, ChangeTag, DiffOp, capture_diff_slices, group_diff_ops};

use super::change::{Hunk, HunkLine, LineKind, Patch};
use crate::files::encoding::{SavedEncoding, decode, with_lf};
use crate::text::Message;

/// How many unchanged lines a report shows around a change.
const SHOWN_CONTEXT: usize = 2;
/// How many unchanged lines the unified diff has around a change.
const DIFF_CONTEXT: usize = 3;
const TAB_WIDTH: usize = 4;

/// One file of a solver, before any edit.
pub struct OriginalSource {
    /// The file's name, without its folders.
    pub name: String,
    /// The text that baem builds and edits. It matches `saved` line by line, except that baem may
    /// have rewritten its includes.
    pub text: String,
    /// The file's bytes, as the user saved them.
    pub saved: Vec<u8>,
}

impl OriginalSource {
    /// Returns the patch that turns `self.text` into `edited`, with which the solver passed `cases`
    /// cases. Returns `None` if nothing changes, or if the edit touches a line that baem has
    /// rewritten.
    pub fn patch_to(&self, edited: &str, cases: usize) -> Option<Patch> {
        let saved_text = with_lf(&decode(&self.saved));
        let saved_lines: Vec<&str> = saved_text.lines().collect();
        let old_lines: Vec<&str> = self.text.lines().collect();
        let new_lines: Vec<&str> = edited.lines().collect();
        let steps = capture_diff_slices(Algorithm::Myers, &old_lines, &new_lines);

        let mut changes = steps.iter().filter(|step| !matches!(step, DiffOp::Equal { .. }));
        let changes_own_lines = saved_lines.len() == old_lines.len()
            && changes
                .clone()
                .all(|step| saved_lines[step.old_range()] == old_lines[step.old_range()]);
        let first = changes.next().filter(|_| changes_own_lines)?.old_range();
        let line = if first.is_empty() { first.start.max(1) } else { first.start + 1 };

        let hunks = group_diff_ops(steps.clone(), SHOWN_CONTEXT)
            .iter()
            .map(|group| hunk_of(group, &saved_lines, &new_lines))
            .collect();
        let diff = self.unified_diff(&self.saved_with(&steps, &new_lines));
        Some(Patch { source: self.name.clone(), line: line as u32, hunks, cases, diff })
    }

    /// Returns the saved bytes with the changes made, in the file's encoding and with its line
    /// ends.
    fn saved_with(&self, steps: &[DiffOp], new_lines: &[&str]) -> Vec<u8> {
        let encoding = SavedEncoding::of(&self.saved);
        let (bom, body) = self.saved.split_at(encoding.bom_length);
        let line_ends = ["\r\n", "\n", "\r"].map(|end| encoding.encode(end));
        let end_of = |line: &[u8]| line_ends.iter().find(|end| line.ends_with(end));
        let old_lines = split_lines(body, &line_ends);
        let line_end = old_lines.iter().find_map(|line| end_of(line)).unwrap_or(&line_ends[1]);

        let mut lines: Vec<Vec<u8>> = Vec::new();
        for step in steps {
            if let DiffOp::Equal { .. } = step {
                lines.extend(old_lines[step.old_range()].iter().map(|line| line.to_vec()));
            } else {
                lines.extend(new_lines[step.new_range()].iter().map(|line| encoding.encode(line)));
            }
        }

        // The last line has a line end only if the file's last line had one.
        let has_final_end = old_lines.last().is_some_and(|line| end_of(line).is_some());
        let ended_count = lines.len().saturating_sub(usize::from(!has_final_end));
        for line in lines.iter_mut().take(ended_count).filter(|line| end_of(line).is_none()) {
            line.extend(line_end);
        }
        [bom, &lines.concat()].concat()
    }

    /// Returns the unified diff from the saved bytes to `patched`. Lines are split only at LF, as
    /// the program `patch` splits them.
    fn unified_diff(&self, patched: &[u8]) -> Vec<u8> {
        let old_lines: Vec<&[u8]> = self.saved.split_inclusive(|&byte| byte == b'\n').collect();
        let new_lines: Vec<&[u8]> = patched.split_inclusive(|&byte| byte == b'\n').collect();
        let steps = capture_diff_slices(Algorithm::Myers, &old_lines, &new_lines);

        // Converting the name to a `Message` escapes its control characters. The tab after the name
        // lets `patch` read a name that has spaces.
        let name = Message::verbatim(&self.name).in_english();
        let mut diff = format!("--- {name}\t\n+++ {name}\t\n").into_bytes();
        for group in group_diff_ops(steps, DIFF_CONTEXT) {
            writeln!(diff, "{}", UnifiedHunkHeader::new(&group)).ok();
            for change in group.iter().flat_map(|step| step.iter_changes(&old_lines, &new_lines)) {
                write!(diff, "{}", change.tag()).ok();
                diff.extend(change.value());
                if !change.value().ends_with(b"\n") {
                    diff.extend(b"\n\\ No newline at end of file\n");
                }
            }
        }
        diff
    }
}

/// Splits after each line end. `line_ends` are CRLF, LF and CR in the encoding of `bytes`.
fn split_lines<'a>(bytes: &'a [u8], line_ends: &[Vec<u8>; 3]) -> Vec<&'a [u8]> {
    let unit = line_ends[1].len();
    let mut lines = Vec::new();
    let mut start = 0;
    let mut position = 0;
    while position < bytes.len() {
        let end = line_ends.iter().find(|end| bytes[position..].starts_with(end));
        position += end.map_or(unit, Vec::len);
        if end.is_some() || position >= bytes.len() {
            lines.push(&bytes[start..position.min(bytes.len())]);
            start = position;
        }
    }
    lines
}

fn hunk_of(steps: &[DiffOp], old_lines: &[&str], new_lines: &[&str]) -> Hunk {
    let changes = steps.iter().flat_map(|step| step.iter_changes(old_lines, new_lines));
    let lines = changes.map(|change| HunkLine {
        kind: match change.tag() {
            ChangeTag::Equal => LineKind::Context,
            ChangeTag::Delete => LineKind::Removed,
            ChangeTag::Insert => LineKind::Added,
        },
        number: change.old_index().map(|index| index as u32 + 1),
        text: change.value().replace('\t', &" ".repeat(TAB_WIDTH)),
    });
    Hunk { lines: lines.collect() }
}

#[cfg(test)]
mod tests {
    use encoding_rs::EUC_KR;

    use super::*;

    fn source(saved: &[u8]) -> OriginalSource {
        OriginalSource { name: "my.py".into(), text: with_lf(&decode(saved)), saved: saved.into() }
    }

    #[test]
    fn the_diff_keeps_the_encoding_and_the_line_ends() {
        let saved = EUC_KR.encode("a = 1 # 뱀의 머리\r\nb = 2 # 꼬리\r\n").0;
        let patch = source(&saved).patch_to("a = 1 # 뱀의 머리\nb = 3 # 꼬리\n", 7).unwrap();
        let diff = "--- my.py\t\n+++ my.py\t\n@@ -1,2 +1,2 @@\n a = 1 # 뱀의 머리\r\n-b = 2 # 꼬리\r\n+b = 3 # 꼬리\r\n";
        assert_eq!(patch.diff, &*EUC_KR.encode(diff).0);
        assert_eq!((patch.line, patch.hunks[0].lines[2].text.as_str()), (2, "b = 3 # 꼬리"));
    }

    #[test]
    fn the_patched_bytes_are_the_edited_text_in_the_form_of_the_saved_file() {
        let forms: [fn(&str) -> Vec<u8>; 4] = [
            |text| text.into(),
            |text| text.replace('\n', "\r").into(),
            |text| format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into(),
            |text| {
                let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
                marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
            },
        ];
        for (old, new) in
            [("a\n뱀\n", "z\na\n뱀\n"), ("a\nb", "a\nb\n뱀"), ("a\nb", "a\nc"), ("a\nb\n", "b\n")]
        {
            for form in forms {
                let [old_lines, new_lines] = [old, new].map(|text| Vec::from_iter(text.lines()));
                let steps = capture_diff_slices(Algorithm::Myers, &old_lines, &new_lines);
                assert_eq!(source(&form(old)).saved_with(&steps, &new_lines), form(new), "{new:?}");
            }
        }
    }

    #[test]
    fn the_line_of_an_insertion_is_the_one_before_it() {
        let patch = source(b"a\nb\nc\n").patch_to("a\nb\nnew\nc\n", 1).unwrap();
        assert_eq!(patch.line, 2);
    }

    #[test]
    fn a_line_that_baem_rewrote_is_shown_as_saved_and_never_patched() {
        let source =
            OriginalSource { text: "include copy\nb\n".into(), ..source(b"include own\nb\n") };
        let patch = source.patch_to("include copy\nc\n", 1).unwrap();
        assert_eq!(patch.hunks[0].lines[0].text, "include own");
        assert!(source.patch_to("include copy + 1\nb\n", 1).is_none());
    }
}
