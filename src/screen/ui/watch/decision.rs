//! What the players are asked to decide, with what it takes to decide it.

use ratatui::text::Line;

use super::crew;
use crate::{
    campaign::view::{Choice, RollView, View},
    screen::ui::{
        text::{Lines, join, labelled, styled},
        theme::{ACCENT, PLAIN, STRONG},
    },
    table::{Character, MoveKind},
};

/// The choices that could change something, then what their makers have to spend. Without
/// `details`, the choices' names alone.
pub fn lines(view: &View, roll: &RollView, details: bool, width: usize) -> Lines {
    let choices: Vec<&Choice> = roll.choices.iter().filter(|it| it.players && it.matters).collect();
    let mut named = None;
    let words = |choice: &&Choice| {
        let among: Vec<&str> = makers(view, choice).map(|it| short_name(view, it)).collect();
        // A character with several choices is named once.
        let subject = among.first().copied().filter(|&name| choice.label.starts_with(name));
        let repeated = std::mem::replace(&mut named, subject).filter(|&name| Some(name) == subject);
        let label = choice.label[repeated.map_or(0, str::len)..].trim_start();
        let aside = match subject {
            _ if details && !choice.details.is_empty() => choice.details.join("; "),
            None => among.join(", "),
            Some(_) => String::new(),
        };
        let aside = (!aside.is_empty()).then(|| styled(format!(" ({aside})"), PLAIN));
        Line::from_iter([styled(label, STRONG)].into_iter().chain(aside))
    };
    let mut pieces: Lines = choices.iter().map(words).collect();
    let pays = |it: &&Character| {
        let mut paid = choices.iter().filter(|choice| is_paid_for(choice.kind));
        it.is_player() && paid.any(|choice| choice.among.contains(&Some(it.id)))
    };
    pieces.extend(view.cast.iter().filter(pays).filter(|_| details).map(|it| {
        let purse = join(crew::purse_in_words(view, it), ", ");
        join([format!("{} has", short_name(view, it)).into(), purse], " ")
    }));
    labelled(styled("Your call: ", ACCENT), pieces, width)
}

fn is_paid_for(kind: MoveKind) -> bool {
    use MoveKind::*;
    matches!(kind, Keep | AnotherEffect | Hero | Opportunity | Trigger | Stay)
}

fn makers<'a>(view: &'a View, choice: &Choice) -> impl Iterator<Item = &'a Character> {
    choice.among.iter().filter_map(|&who| view.cast.get(who?))
}

fn short_name<'a>(view: &View, character: &'a Character) -> &'a str {
    view.short_name(character.name(), character.is_player())
}
