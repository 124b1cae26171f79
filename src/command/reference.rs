//! The table of commands as a page of Markdown.

use super::{COMMANDS, Command, Form, Secrecy};
use crate::rules::RuleSet;

/// Every command of one game, or of both.
pub fn reference(rules: Option<RuleSet>) -> String {
    let commands: Vec<&Command> = COMMANDS
        .iter()
        .filter(|it| rules.is_none() || it.game.is_none() || it.game == rules)
        .collect();
    let mut page = String::new();
    for group in commands.chunk_by(|a, b| a.group == b.group) {
        page += &format!(
            "\n### {}\n\n| Command | Game | Does |\n|---|---|---|\n",
            group[0].group.title()
        );
        for command in group {
            let secret = if command.secrecy == Secrecy::Optional { "[secret] " } else { "" };
            let aliases: String =
                command.aliases.iter().map(|alias| format!("; also `{alias}`")).collect();
            let (usage, game) = (
                Form::of(command).usage().replace('|', "\\|"),
                command.game.map_or("both", RuleSet::title),
            );
            page += &format!("| `{secret}{usage}` | {game} | {}{aliases} |\n", command.help);
        }
    }
    page
}
