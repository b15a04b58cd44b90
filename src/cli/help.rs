//! Giving each command and flag its help, from the Fluent files.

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
        WithValues { help: Message, default: Message, possible: Message },
        SeeHelp,
    }
}

const SHARED: &str = "Help";

pub fn with_wording(root: Command) -> Command {
    let mut root = worded(root, SHARED).mut_subcommands(|command| {
        let id = id_of(&command);
        worded(command, &id)
    });
    // clap adds the command `help` only now.
    root.build();
    root.mut_subcommand("help", |help| help.about(HelpText::HelpCommand.to_string()))
}

/// Every Fluent key that the help asks for.
#[cfg(test)]
pub fn keys(root: &Command) -> Vec<String> {
    let commands = root.get_subcommands().map(|it| (it, id_of(it)));
    let mut keys = std::collections::BTreeSet::new();
    for (command, id) in commands.chain([(root, SHARED.to_owned())]) {
        keys.insert(format!("{id}.about"));
        keys.extend(Some(format!("{id}.after")).filter(|key| is_worded(key)));
        keys.extend(command.get_arguments().map(|arg| key_of(arg, &id)));
        keys.extend(command.get_arguments().filter_map(heading_key));
    }
    Vec::from_iter(keys)
}

fn id_of(command: &Command) -> String {
    format!("{SHARED}-{}", command.get_name())
}

fn words(key: String) -> Message {
    Message::phrase(key, &[])
}

fn is_worded(key: &str) -> bool {
    words(key.to_owned()).is_worded()
}

fn key_of(arg: &Arg, command: &str) -> String {
    let [own, shared] = [command, SHARED].map(|id| format!("{id}.{}", arg.get_id()));
    if is_worded(&own) { own } else { shared }
}

fn heading_key(arg: &Arg) -> Option<String> {
    Some(format!("HelpHeading.{}", arg.get_help_heading()?))
}

/// A command's own `after_help` holds its examples, one a line.
fn worded(command: Command, id: &str) -> Command {
    let examples = command.get_after_help().map(|lines| {
        format!("{}\n{}", HelpText::Examples, textwrap::indent(&lines.to_string(), "  "))
    });
    let last = Some(words(format!("{id}.after"))).filter(Message::is_worded);
    let after: Vec<_> = examples.into_iter().chain(last.map(|it| it.to_string())).collect();
    let heading = command.get_styles().get_header();
    let template = format!(
        "{{about-with-newline}}\n{heading}{}{heading:#} {{usage}}\n\n{{all-args}}{{after-help}}",
        HelpText::Usage
    );
    command
        .about(words(format!("{id}.about")).to_string())
        .after_help(after.join("\n\n"))
        .help_template(StyledStr::from(template))
        .subcommand_help_heading(HelpText::Commands.to_string())
        .mut_args(|arg| worded_argument(arg, id))
}

fn worded_argument(arg: Arg, command: &str) -> Arg {
    let defaults = arg.get_default_values().iter().map(|it| it.to_string_lossy().into_owned());
    let takes_value = arg.get_action().takes_values();
    let possible = arg.get_possible_values().into_iter().filter(|_| takes_value);
    let help = HelpText::WithValues {
        help: words(key_of(&arg, command)),
        default: Message::join(Separator::Comma, defaults),
        possible: Message::join(Separator::Comma, possible.map(|it| it.get_name().to_owned())),
    };
    let heading = match heading_key(&arg) {
        Some(key) => words(key),
        None if arg.is_positional() => HelpText::Arguments.into(),
        None => HelpText::Options.into(),
    };
    arg.help(help.to_string())
        .help_heading(heading.to_string())
        .hide_default_value(takes_value)
        .hide_possible_values(takes_value)
}
