//! The table of commands as a page of Markdown.

use super::Group;
use crate::table::RuleSet;

/// Every command of one game, or of all. One that reads the same in several games has one row.
pub fn reference(rules: Option<RuleSet>) -> String {
    let wanted = rules.map_or(RuleSet::ALL.to_vec(), |rules| vec![rules]);
    let mut page = String::new();
    for group in Group::ALL {
        let own = wanted.iter().flat_map(|&game| {
            game.game().verbs(group).into_iter().map(move |verb| (verb, game.title()))
        });
        let shared = group.shared(wanted[0]).into_iter().map(|verb| (verb, "all"));
        let mut rows: Vec<(String, String, Vec<&str>)> = Vec::new();
        for (verb, game) in own.chain(shared) {
            let secret = if verb.may_be_secret() { "[secret] " } else { "" };
            let alias =
                verb.about.alias.map(|alias| format!("; also `{alias}`")).unwrap_or_default();
            let usage = format!("{secret}{}", verb.usage().replace('|', "\\|"));
            let help = format!("{}{alias}", verb.about.help);
            match rows.iter_mut().find(|row| row.0 == usage && row.1 == help) {
                Some((_, _, games)) => games.push(game),
                None => rows.push((usage, help, vec![game])),
            }
        }
        if !rows.is_empty() {
            page +=
                &format!("\n### {}\n\n| Command | Game | Does |\n|---|---|---|\n", group.title());
        }
        for (usage, help, games) in rows {
            let games =
                if games.len() == RuleSet::ALL.len() { "all".into() } else { games.join(", ") };
            page += &format!("| `{usage}` | {games} | {help} |\n");
        }
    }
    page
}
