//! The table of commands as a page of Markdown.

use super::Group;
use crate::table::RuleSet;

/// Every command of one game, or of both.
pub fn reference(rules: Option<RuleSet>) -> String {
    let wanted = rules.map_or(RuleSet::ALL.to_vec(), |rules| vec![rules]);
    let mut page = String::new();
    for group in Group::ALL {
        let own = wanted.iter().flat_map(|&game| {
            game.game().verbs(group).into_iter().map(move |it| (it, game.title()))
        });
        let verbs: Vec<_> =
            own.chain(group.shared(wanted[0]).into_iter().map(|it| (it, "both"))).collect();
        if !verbs.is_empty() {
            page +=
                &format!("\n### {}\n\n| Command | Game | Does |\n|---|---|---|\n", group.title());
        }
        for (verb, game) in verbs {
            let secret = if verb.may_be_secret() { "[secret] " } else { "" };
            let alias =
                verb.about.alias.map(|alias| format!("; also `{alias}`")).unwrap_or_default();
            let usage = verb.usage().replace('|', "\\|");
            page += &format!("| `{secret}{usage}` | {game} | {}{alias} |\n", verb.about.help);
        }
    }
    page
}
