//! Gives each command and flag its help text, in the user's language, from the Fluent files.
//!
//! The text of a flag has the key `Help-COMMAND.FLAG`, or `Help.FLAG` if several commands share the
//! text.

use clap::builder::StyledStr;
use clap::{Arg, Command};

use crate::text::{Message, Separator, messages};

messages! {
    pub enum HelpText {
        Usage,
        Commands,
        Arguments,
        Options,
        Examples,
        HelpCommand,
        /// The help of an argument, followed by its default and possible values.
        WithValues { help: Message, default: Message, possible: Message },
        SeeHelp,
    }
}

/// The Fluent id of the help of `baem` itself, and of the flags that several commands share.
const SHARED_ID: &str = "Help";

/// Adds the help text to `root`, to its subcommands and to all their arguments.
pub fn add_help(root: Command) -> Command {
    let mut root = add_command_help(root, SHARED_ID).mut_subcommands(|command| {
        let id = fluent_id(&command);
        add_command_help(command, &id)
    });

    // Build first, because clap adds the `help` subcommand only at that point.
    root.build();
    root.mut_subcommand("help", |help| help.about(HelpText::HelpCommand.to_string()))
}

/// Returns every Fluent key that the help uses.
#[cfg(test)]
pub fn keys(root: &Command) -> Vec<String> {
    let subcommands = root.get_subcommands().map(|command| (command, fluent_id(command)));
    let mut keys = std::collections::BTreeSet::new();
    for (command, id) in subcommands.chain([(root, SHARED_ID.to_owned())]) {
        keys.insert(format!("{id}.about"));
        let after_key = format!("{id}.after");
        if has_text(&after_key) {
            keys.insert(after_key);
        }
        keys.extend(command.get_arguments().map(|arg| argument_key(arg, &id)));
        keys.extend(command.get_arguments().filter_map(heading_key));
    }
    Vec::from_iter(keys)
}

fn fluent_id(command: &Command) -> String {
    format!("{SHARED_ID}-{}", command.get_name())
}

fn text_of(key: String) -> Message {
    Message::phrase(key, &[])
}

fn has_text(key: &str) -> bool {
    text_of(key.to_owned()).can_render()
}

/// Returns the Fluent key for `arg`: the command-specific key if it exists, otherwise the shared
/// key.
fn argument_key(arg: &Arg, command_id: &str) -> String {
    let command_key = format!("{command_id}.{}", arg.get_id());
    if has_text(&command_key) { command_key } else { format!("{SHARED_ID}.{}", arg.get_id()) }
}

fn heading_key(arg: &Arg) -> Option<String> {
    Some(format!("HelpHeading.{}", arg.get_help_heading()?))
}

/// Adds the help text of one command and of its arguments.
///
/// The `after_help` that the command was declared with holds its examples, one on each line.
fn add_command_help(command: Command, id: &str) -> Command {
    let mut closing_paragraphs = Vec::new();
    if let Some(examples) = command.get_after_help() {
        let examples = textwrap::indent(&examples.to_string(), "  ");
        closing_paragraphs.push(format!("{}\n{examples}", HelpText::Examples));
    }
    let closing_text = text_of(format!("{id}.after"));
    if closing_text.can_render() {
        closing_paragraphs.push(closing_text.to_string());
    }

    // Use a custom template, because clap's default has the word "Usage" in English.
    let heading = command.get_styles().get_header();
    let template = format!(
        "{{about-with-newline}}\n{heading}{}{heading:#} {{usage}}\n\n{{all-args}}{{after-help}}",
        HelpText::Usage
    );

    command
        .about(text_of(format!("{id}.about")).to_string())
        .after_help(closing_paragraphs.join("\n\n"))
        .help_template(StyledStr::from(template))
        .subcommand_help_heading(HelpText::Commands.to_string())
        .mut_args(|arg| add_argument_help(arg, id))
}

/// Adds the help text of one argument. The text lists the default and the possible values itself,
/// because clap would label them in English.
fn add_argument_help(arg: Arg, command_id: &str) -> Arg {
    let takes_value = arg.get_action().takes_values();
    let defaults =
        arg.get_default_values().iter().map(|value| value.to_string_lossy().into_owned());
    let possible_values = if takes_value { arg.get_possible_values() } else { Vec::new() };
    let possible_names = possible_values.iter().map(|value| value.get_name());
    let help = HelpText::WithValues {
        help: text_of(argument_key(&arg, command_id)),
        default: Message::join(Separator::Comma, defaults),
        possible: Message::join(Separator::Comma, possible_names),
    };

    let heading = match heading_key(&arg) {
        Some(key) => text_of(key),
        None if arg.is_positional() => HelpText::Arguments.into(),
        None => HelpText::Options.into(),
    };

    arg.help(help.to_string())
        .help_heading(heading.to_string())
        .hide_default_value(takes_value)
        .hide_possible_values(takes_value)
}
