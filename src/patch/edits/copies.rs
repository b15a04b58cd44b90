//! Edits that insert a copy of one of the author's own statements, mostly with other operands.
//!
//! A missing line nearly always resembles an existing one. For example, a solver that forgets to
//! mark the snake's first cell still has a line that marks each later cell. Such an existing line
//! is a *template*, and a *gap* is a place where a statement can be inserted.

use super::clean_up::function_name;
use super::operands::{MAX_COORDINATES, OperandList, operand_lists};
use super::proposals::{Proposals, distinct_by, has_side_effects};
use super::statements::{gaps, movable_text};
use crate::patch::edit::EditKind::{Initialise, Insert, RaiseBound};
use crate::patch::edit::{Gap, Splice, dedented, with_replaced};
use crate::patch::syntax::Code;
use crate::patch::variables::{NUMBER, is_assigned_in_python};

/// The most statements that serve as templates, and the most operand lists tried in each.
const MAX_TEMPLATES: usize = 24;
const MAX_OPERAND_LISTS: usize = 16;
/// The most lines that a statement may have for `copy_unchanged` to copy it.
const MAX_COPIED_LINES: usize = 6;

/// A method whose name has one of these words adds an element to a collection, or removes one.
const STORING_WORDS: [&str; 14] = [
    "add", "append", "push", "offer", "insert", "put", "emplace", "enqueue", "unshift", "set",
    "remove", "erase", "delete", "discard",
];

/// A statement that stores something at a position, as `board[x][y] = 2` and `body.add((x, y))` do.
struct Template<'a> {
    statement: Code<'a>,
    /// The array or the collection.
    container: Code<'a>,
    position: OperandList<'a>,
    /// The assigned value, if the statement is an assignment.
    value: Option<Code<'a>>,
}

/// Operands for a template, with the place in the source that they come from, if any.
struct Operands<'a> {
    texts: Vec<String>,
    origin: Option<Code<'a>>,
}

pub fn propose(proposals: &mut Proposals) {
    let syntax = proposals.syntax;
    let lists = operand_lists(syntax);
    let gaps = gaps(syntax);
    let templates = syntax.all().filter_map(Template::of);
    let templates = distinct_by(templates, |template| template.statement.compact_text());
    for template in templates.iter().take(MAX_TEMPLATES) {
        for &gap in &gaps {
            if proposals.variables.can_copy_to(template.container, gap.offset(syntax)) {
                initialise(proposals, template, gap, &lists);
                add_missing_step(proposals, template, gap, &lists, &templates);
            }
        }
        add_sentinel(proposals, template);
    }
    copy_unchanged(proposals, &gaps);
}

impl<'a> Template<'a> {
    fn of(statement: Code<'a>) -> Option<Self> {
        let expression = statement.expression().filter(|_| statement.is_statement())?;
        let template = if expression.is_assignment() {
            let target = expression.first_child().filter(|target| target.is_subscript())?;
            let value = expression.field(&["right"]).filter(|&value| !has_side_effects(value))?;
            let mut position = OperandList::of(target)?;
            // A dictionary has both coordinates in one key, as in `seen[(x, y)]`.
            if let [key] = position.operands[..]
                && key.is_list()
            {
                position = OperandList::of(key)?;
            }
            Self { statement, container: target.base(), position, value: Some(value) }
        } else {
            let call = expression.call()?;
            let stores = STORING_WORDS.iter().any(|word| call.name.text().contains(word));
            let container = call.object.filter(|_| stores)?;
            // The position is the innermost list of `add(new Point(x, y))`.
            let mut position = OperandList::of(call.arguments)?;
            while let [only] = position.operands[..]
                && let Some(inner) = only.descendants().find(|code| {
                    code.is_list() || code.is(&["argument_list", "arguments", "object"])
                })
                && let Some(inner) = OperandList::of(inner)
            {
                position = inner;
            }
            Self { statement, container, position, value: None }
        };
        (template.position.operands.len() <= MAX_COORDINATES).then_some(template)
    }

    /// Returns the statement with other operands, and with another value if one is given.
    fn filled(&self, operands: &[String], value: Option<&str>) -> String {
        let positions =
            self.position.operands.iter().copied().zip(operands.iter().map(String::as_str));
        let text = with_replaced(self.statement, positions.chain(self.value.zip(value)));
        dedented(&text, self.statement.indent())
    }

    /// Returns the operands from `lists` that could be used in this template at `offset`.
    fn operands_from<'l>(
        &self,
        lists: impl Iterator<Item = &'l OperandList<'a>>,
        offset: usize,
        proposals: &Proposals,
    ) -> Vec<Operands<'a>>
    where
        'a: 'l,
    {
        let fitting = lists.filter(|list| self.position.accepts(list, offset, proposals));
        let operands =
            fitting.map(|list| Operands { texts: list.texts(), origin: Some(list.whole) });
        let mut operands = distinct_by(operands, |operands| operands.texts.clone());
        operands.truncate(MAX_OPERAND_LISTS);
        operands
    }

    fn has_usable_value(&self, offset: usize, proposals: &Proposals) -> bool {
        self.value.is_none_or(|value| proposals.variables.can_copy_to(value, offset))
    }
}

/// Proposes a copy of the template at `gap`, if that is before the template's loop. The copy is
/// applied to an initial position, such as the snake's first cell.
fn initialise<'a>(
    proposals: &mut Proposals<'a>,
    template: &Template<'a>,
    gap: Gap,
    lists: &[OperandList<'a>],
) {
    let syntax = proposals.syntax;
    let anchor = gap.anchor(syntax);
    let offset = gap.offset(syntax);
    let statement = template.statement;
    let runs_earlier = if anchor.function() == statement.function() {
        let starts_later = statement.loops().any(|outer| outer.range().start >= offset);
        starts_later && anchor.loops().all(|outer| outer.contains(statement))
    } else {
        statement.function().is_some() && anchor.loops().next().is_none()
    };
    if !runs_earlier || !template.has_usable_value(offset, proposals) {
        return;
    }

    let previous = Some(anchor).filter(|_| gap == Gap::After(anchor.id));
    let next = if previous.is_some() { anchor.next_sibling() } else { Some(anchor) };
    let calls_own_function = |code: Code| {
        code.descendants().filter_map(Code::call).any(|call| {
            statement.ancestors().any(|outer| {
                function_name(outer).filter(|_| outer.is_function()) == Some(call.name.text())
            })
        })
    };
    let precedes_main_loop = next
        .is_some_and(|next| next.contains(statement) || calls_own_function(next) || next.is_loop());
    let follows_container = previous.is_some_and(|previous| {
        previous.descendants().any(|code| code.text() == template.container.text())
    });

    // Coordinates that appear in the source outside the later loops are likely to be initial
    // positions.
    let initial_lists = lists.iter().filter(|list| {
        list.whole.loops().all(|outer| outer.contains(anchor))
            && (!list.is_constant() || list.texts().iter().all(|text| *text == list.texts()[0]))
    });
    let (near, far): (Vec<_>, Vec<_>) =
        initial_lists.partition(|list| previous.is_some_and(|code| code.contains(list.whole)));
    let mut choices = template.operands_from(near.into_iter().chain(far), offset, proposals);
    let count = template.position.operands.len();
    let variables = proposals.variables;
    if template.position.operands.iter().all(|&code| variables.type_of(code) == NUMBER) {
        choices.extend(
            ["0", "1"].map(|first| Operands { texts: vec![first.into(); count], origin: None }),
        );
    }
    if let [only] = template.position.operands[..] {
        // A position that is a single value does not appear in `lists`. Try the variables and
        // values that the previous statement assigns instead.
        let assignments =
            previous.into_iter().filter(|code| !code.is_loop()).flat_map(Code::descendants);
        let assignments = assignments.filter(|code| {
            code.is_assignment() || code.is(&["init_declarator", "variable_declarator"])
        });
        let sides = assignments.flat_map(Code::children).filter(|&side| {
            variables.type_of(side) == variables.type_of(only) && !has_side_effects(side)
        });
        let mut sides: Vec<Code> = sides.collect();
        sides.sort_by_key(|side| !side.is_name());
        choices.splice(
            0..0,
            sides.iter().map(|side| Operands { texts: vec![side.text().into()], origin: previous }),
        );
    }

    for Operands { texts, origin } in choices {
        let follows_origin =
            previous.zip(origin).is_some_and(|(previous, origin)| previous.contains(origin));
        let is_call_argument = origin.is_some_and(|origin| origin.is_field(&["arguments"]));
        let is_stored_in_collection = previous
            .is_some_and(|code| code.descendants().any(|inner| inner.is_field(&["arguments"])));
        let cost = if follows_origin && (is_stored_in_collection || is_call_argument) {
            22
        } else if follows_origin {
            24
        } else if precedes_main_loop {
            26
        } else if follows_container {
            28
        } else {
            continue;
        };
        let is_elsewhere = anchor.function() != statement.function();
        let cost = cost + i32::from(is_elsewhere) + i32::from(origin.is_none());
        let text = template.filled(&texts, None);
        proposals.add(Initialise, cost, [Splice::Insert { gap, text }]);
    }
}

/// Inserts the template within the main loop, at a position that the loop works with, and with each
/// value that the source stores in that container.
fn add_missing_step<'a>(
    proposals: &mut Proposals<'a>,
    template: &Template<'a>,
    gap: Gap,
    lists: &[OperandList<'a>],
    templates: &[Template<'a>],
) {
    let syntax = proposals.syntax;
    let anchor = gap.anchor(syntax);
    let offset = gap.offset(syntax);
    let Some(region) = anchor.loops().last().or(anchor.function()) else {
        return;
    };
    let is_first = gap == Gap::Before(anchor.id);
    let is_last = anchor.next_sibling().is_none_or(Code::is_jump);
    let is_at_edge =
        (is_first || is_last) && anchor.ancestors().any(|outer| outer.is_if() || outer.is_loop());

    let mut values: Vec<Option<&str>> = vec![None];
    if let Some(own) = template.value {
        let same_container =
            templates.iter().filter(|other| other.container.text() == template.container.text());
        let stored = same_container.filter_map(|other| other.value);
        let usable = stored.filter(|&value| proposals.variables.can_copy_to(value, offset));
        let cleared = match own.text() {
            "True" => "False",
            "true" => "false",
            _ => "0",
        };
        values = distinct_by(usable.map(Code::text).chain([cleared]).map(Some), |&value| value);
    }

    // A branch whose condition looks at the container is where that container is likely to change.
    let branch = anchor.ancestors().find(|outer| outer.is_if() || outer.kind() == "elif_clause");
    let is_in_related_branch = branch
        .and_then(Code::condition)
        .is_some_and(|condition| condition.text().contains(template.container.text()));

    let local_lists =
        lists.iter().filter(|list| region.contains(list.whole) && !list.is_constant());
    let (near, far): (Vec<_>, Vec<_>) =
        local_lists.partition(|list| anchor.is_simple_statement() && anchor.contains(list.whole));
    for Operands { texts, origin } in
        template.operands_from(near.into_iter().chain(far), offset, proposals)
    {
        let follows_origin = !is_first
            && anchor.is_simple_statement()
            && origin.is_some_and(|origin| anchor.contains(origin));
        if !follows_origin && !is_at_edge {
            continue;
        }
        let cost = 44 - 3 * i32::from(is_in_related_branch) - 2 * i32::from(follows_origin)
            + 4 * i32::from(texts.len() == 1);
        for &value in &values {
            let text = template.filled(&texts, value);
            proposals.add(Insert, cost, [Splice::Insert { gap, text }]);
        }
    }
}

/// After a loop that fills a list of events, such as turns, proposes to add an event so late that
/// it never happens. That repairs a solver that stops the game after its last event.
fn add_sentinel(proposals: &mut Proposals, template: &Template) {
    const NEVER: &str = "1000000";
    let filling_loop = template.statement.loops().next().filter(|outer| outer.is_in_block());
    let Some(filling_loop) =
        filling_loop.filter(|&code| template.value.is_none() && has_side_effects(code))
    else {
        return;
    };
    let letters =
        proposals.syntax.all().filter(|code| code.is_text_literal() && code.text().len() == 3);
    let fillers = letters.map(Code::text).filter(|text| text.contains(char::is_alphabetic));
    let mut fillers = distinct_by(fillers, |text| text.chars().next());
    if template.position.operands.iter().all(|&code| proposals.variables.type_of(code) == NUMBER) {
        fillers.push("0");
    }
    for filler in fillers {
        let mut texts = vec![filler.to_owned(); template.position.operands.len()];
        texts[0] = NEVER.to_owned();
        let text = template.filled(&texts, None);
        proposals.add(RaiseBound, 38, [Splice::Insert { gap: Gap::After(filling_loop.id), text }]);
    }
}

/// Proposes unchanged copies of the statements in loops. The likeliest place for a copy is beside a
/// statement that equals the original's neighbour, as in a pasted block that lost a line.
fn copy_unchanged(proposals: &mut Proposals, gaps: &[Gap]) {
    let syntax = proposals.syntax;
    let variables = proposals.variables;
    let text_of = |code: Option<Code>| code.map(Code::compact_text);
    let statements = syntax.all().filter(|code| {
        code.is_statement()
            && (code.kind() == "expression_statement" || code.is_if())
            && code.loops().next().is_some()
            && code.text().lines().count() <= MAX_COPIED_LINES
    });
    for statement in statements {
        let before = text_of(statement.previous_sibling());
        let after = text_of(statement.next_sibling());
        let own_text = Some(statement.compact_text());
        for &gap in gaps {
            let anchor = gap.anchor(syntax);
            let previous = Some(anchor).filter(|_| gap == Gap::After(anchor.id));
            let next = if previous.is_some() { anchor.next_sibling() } else { Some(anchor) };
            let assigns_name = || statement.descendants().any(is_assigned_in_python);
            let is_possible = anchor.loops().next().is_some()
                && !statement.contains(anchor)
                && (anchor.function() == statement.function() || !assigns_name())
                && variables.can_copy_to(statement, gap.offset(syntax));
            if !is_possible {
                continue;
            }
            let previous_text = text_of(previous);
            let next_text = text_of(next);
            if previous_text == own_text || next_text == own_text {
                continue;
            }
            let has_same_neighbour = (before.is_some() && previous_text == before)
                || (after.is_some() && next_text == after && !next.is_some_and(Code::is_jump));
            let ends_block = next.is_none_or(Code::is_jump) && statement.is_simple_statement();
            if let Some(text) =
                movable_text(statement, gap).filter(|_| has_same_neighbour || ends_block)
            {
                let cost = if has_same_neighbour { 34 } else { 54 };
                proposals.add(Insert, cost, [Splice::Insert { gap, text }]);
            }
        }
    }
}
