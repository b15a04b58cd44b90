//! Edits of a whole list of operands, such as the indices of `board[x][y]` or the entries of a
//! table.

use super::proposals::{Proposals, distinct_by, has_side_effects};
use crate::patch::edit::EditKind::{Constant, Initialise, OffByOne, Substitute};
use crate::patch::edit::Splice;
use crate::patch::syntax::{Code, Syntax};
use crate::patch::variables::NUMBER;

/// The most operands that a list of coordinates has. A longer list is treated as a table.
pub const MAX_COORDINATES: usize = 3;
/// The length of the longest table whose entries are swapped.
const MAX_TABLE: usize = 8;
/// The most lists that are tried in the place of one.
const MAX_ALTERNATIVES: usize = 16;

/// The indices of a chain of subscripts, the arguments of a call, or the values of a list.
#[derive(Clone)]
pub struct OperandList<'a> {
    /// The subscript, the arguments or the list.
    pub whole: Code<'a>,
    pub operands: Vec<Code<'a>>,
}

impl<'a> OperandList<'a> {
    pub fn of(whole: Code<'a>) -> Option<Self> {
        let patterns = ["pattern_list", "array_pattern", "structured_binding_declarator"];
        let mut operands = Vec::new();
        if whole.is_subscript() {
            let is_inner = whole
                .parent()
                .is_some_and(|outer| outer.is_subscript() && outer.first_child() == Some(whole));
            let mut subscript = Some(whole).filter(|_| !is_inner);
            while let Some(index) = subscript.and_then(Code::index) {
                operands.insert(0, index);
                subscript = subscript.and_then(Code::first_child);
            }
        } else if whole.is_list()
            || whole.is(&["argument_list", "arguments"])
            || whole.is(&patterns)
        {
            operands.extend(whole.children());
        } else if whole.kind() == "object" {
            operands =
                whole.children().map(|pair| pair.field(&["value"])).collect::<Option<_>>()?;
        }
        (!operands.is_empty()).then_some(Self { whole, operands })
    }

    pub fn texts(&self) -> Vec<String> {
        self.operands.iter().map(|operand| operand.text().to_owned()).collect()
    }

    pub fn is_constant(&self) -> bool {
        self.operands.iter().all(|operand| operand.integer().is_some())
    }

    /// Tells whether the operands of `other` could be used in the place of these at `offset`.
    pub fn accepts(&self, other: &Self, offset: usize, proposals: &Proposals) -> bool {
        let variables = proposals.variables;
        self.operands.len() == other.operands.len()
            && self.operands.iter().zip(&other.operands).all(|(&own, &new)| {
                variables.type_of(own) == variables.type_of(new)
                    && !new.is(&["keyword_argument", "slice", "list_splat", "spread_element"])
                    && !has_side_effects(new)
                    && variables.can_copy_to(new, offset)
            })
    }

    fn replaced_by(&self, texts: &[String]) -> Vec<Splice> {
        let changed = self.operands.iter().zip(texts).filter(|(old, new)| old.text() != *new);
        changed.map(|(&old, new)| Splice::replace(old, new)).collect()
    }

    fn swapped(&self, one: usize, other: usize) -> Vec<Splice> {
        let mut texts = self.texts();
        texts.swap(one, other);
        self.replaced_by(&texts)
    }
}

pub fn operand_lists(syntax: &Syntax) -> Vec<OperandList<'_>> {
    syntax.all().filter_map(OperandList::of).collect()
}

pub fn propose(proposals: &mut Proposals) {
    let lists = operand_lists(proposals.syntax);
    let distinct_lists = distinct_by(&lists, |list| list.texts());
    for (position, list) in lists.iter().enumerate() {
        // Two consecutive tables of the same length mostly belong together, as `dx` and `dy` do, so
        // they are also edited together.
        let twin = lists.get(position + 1).filter(|next| {
            list.is_constant() && next.is_constant() && next.operands.len() == list.operands.len()
        });
        swap_entries(proposals, list, twin);

        let is_pattern = !list.whole.is_subscript() && list.whole.kind().contains("pattern");
        let is_declared = is_pattern || list.whole.kind().ends_with("declarator");
        if (2..=MAX_COORDINATES).contains(&list.operands.len()) && !is_declared {
            shift_all(proposals, list);
            use_other_operands(proposals, list, &distinct_lists);
        }
    }
}

fn swap_entries(proposals: &mut Proposals, list: &OperandList, twin: Option<&OperandList>) {
    let count = list.operands.len();
    if count > MAX_TABLE {
        return;
    }
    let variables = proposals.variables;
    let kind = if list.whole.is_list() && count > MAX_COORDINATES { Constant } else { Substitute };
    for one in 0..count {
        for other in one + 1..count {
            let splices = list.swapped(one, other);
            let [first, second] = [one, other].map(|index| variables.type_of(list.operands[index]));
            let is_keyword = list.operands[other].kind() == "keyword_argument";
            if splices.is_empty() || first != second || is_keyword {
                continue;
            }
            if let Some(twin) = twin {
                proposals.add(kind, 32, [splices.clone(), twin.swapped(one, other)].concat());
            }
            proposals.add(kind, 29, splices);
        }
    }
    if let Some(twin) = twin.filter(|twin| twin.texts() != list.texts()) {
        let exchanged = [list.replaced_by(&twin.texts()), twin.replaced_by(&list.texts())];
        proposals.add(kind, 31, exchanged.concat());
    }
}

/// Moves all coordinates by one, to convert between counting from 0 and from 1.
fn shift_all(proposals: &mut Proposals, list: &OperandList) {
    let variables = proposals.variables;
    if list.operands.iter().any(|&code| variables.type_of(code) != NUMBER) {
        return;
    }
    for (step, operator, opposite) in [(1, "+", "-"), (-1, "-", "+")] {
        let shifted = |&operand: &Code| match (operand.integer(), operand.binary()) {
            (Some(value), _) => value.saturating_add(step).to_string(),
            (_, Some(sum)) if sum.is(&[opposite]) && sum.right.integer() == Some(1) => {
                sum.left.text().to_owned()
            }
            _ => proposals.joined(operand.text(), operator, "1"),
        };
        let texts: Vec<String> = list.operands.iter().map(shifted).collect();
        // The low cost puts this correction ahead of inserting a second statement with the right
        // initial position.
        let is_initial = list.is_constant() && list.whole.loops().next().is_none();
        if is_initial && texts.iter().all(|text| ["0", "1"].contains(&text.as_str())) {
            proposals.add(Initialise, 20, list.replaced_by(&texts));
        } else if !list.is_constant() {
            proposals.add(OffByOne, 28, list.replaced_by(&texts));
        }
    }
}

/// Uses the coordinates of something else, such as the new head's instead of the old one's.
fn use_other_operands(proposals: &mut Proposals, list: &OperandList, others: &[&OperandList]) {
    let offset = list.whole.range().start;
    let is_table_entry = list.is_constant() && list.whole.parent().is_some_and(Code::is_list);
    if is_table_entry {
        return;
    }
    let fitting = others.iter().filter(|other| {
        !other.is_constant()
            && other.texts() != list.texts()
            && list.accepts(other, offset, proposals)
    });
    let fitting: Vec<_> = fitting.take(MAX_ALTERNATIVES).collect();
    for other in fitting {
        let is_near = other.whole.loops().last() == list.whole.loops().last();
        proposals.add(Substitute, if is_near { 36 } else { 54 }, list.replaced_by(&other.texts()));
    }
}
