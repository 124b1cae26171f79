//! A roll in one sentence.

use super::narrator::{Sentence, list};
use crate::{
    rules::{
        Id, Name, Who,
        firefly::{DieLabel, PoolDie, Score, TraitKind, standard_spelling},
        xx24::{Basis, Outcome, RiskDie},
    },
    view::Presenter,
};

#[derive(Default)]
pub struct Side {
    pub who: Who,
    pub pool: Vec<PoolDie>,
    pub botch: bool,
}

/// Told from the side of whoever has a name.
pub fn contest(presenter: Presenter<'_>, sides: &[Side; 2], tally: Score) -> Sentence {
    let [defender, actor] = sides;
    let (total, name) = (tally.total.unwrap_or(0), |who| presenter.name(who));
    let (text, teller, score) = match (actor.who, defender.who, tally.raised) {
        (Some(who), Some(foe), true) => {
            (format!("{} beats {}", name(who), name(foe)), actor, (total, tally.stakes))
        }
        (Some(foe), Some(who), false) => {
            (format!("{} holds off {}", name(who), name(foe)), defender, (tally.stakes, total))
        }
        (Some(who), None, raised) => (
            format!("{} {}", name(who), if raised { "succeeds" } else { "falls short" }),
            actor,
            (total, tally.stakes),
        ),
        (None, Some(who), raised) => {
            let verb = if raised { "is overcome" } else { "holds out" };
            (format!("{} {verb}", name(who)), defender, (tally.stakes, total))
        }
        (None, None, raised) => (
            format!("The attempt {}", if raised { "succeeds" } else { "fails" }),
            actor,
            (total, tally.stakes),
        ),
    };
    let means = means(presenter, teller);
    let means = if means.is_empty() { String::new() } else { format!(" with {}", list(&means)) };
    let botcher =
        sides.iter().find(|side| side.botch).map(|side| side.who.map_or("the GM".into(), name));
    let flourish = match &botcher {
        Some(botcher) => format!(": a botch for {botcher}"),
        None if tally.extraordinary => ": an extraordinary success".to_owned(),
        None => String::new(),
    };
    Sentence::new(
        format!("{text}{means} ({} to {}){flourish}", score.0, score.1),
        botcher.is_some(),
    )
}

/// What was rolled that says something about the deed, which an attribute or a difficulty does not.
fn means(presenter: Presenter<'_>, side: &Side) -> Vec<String> {
    let is_colourful = |die: &&PoolDie| match &die.label {
        DieLabel::Trait(owner, name) if side.who == Some(*owner) => {
            standard_spelling(name).is_none_or(|(kind, _)| kind != TraitKind::Attribute)
        }
        DieLabel::Extra(extra) => side.who != Some(*extra),
        DieLabel::Difficulty => false,
        _ => true,
    };
    let mut means: Vec<String> =
        side.pool.iter().filter(is_colourful).map(|it| presenter.label(side.who, it)).collect();
    means.retain(|label| !label.is_empty());
    means.dedup();
    means
}

pub fn attempt(
    presenter: Presenter<'_>,
    who: Id,
    dice: &[RiskDie],
    outcome: Outcome,
    (risking, against): (Option<Name>, Option<Id>),
) -> Sentence {
    let mut text = presenter.name(who).into_owned();
    text += &match dice.first() {
        Some(die @ RiskDie { basis: Basis::Skill(_), .. }) => {
            format!(" tries {}", presenter.basis(who, die))
        }
        Some(RiskDie { basis: Basis::Hindered, .. }) => " struggles on".to_owned(),
        _ => " takes a chance".to_owned(),
    };
    text.extend(against.map(|opponent| format!(" against {}", presenter.name(opponent))));
    let allies = dice.iter().filter_map(|die| die.who).filter(|&ally| ally != who);
    let allies: Vec<String> = allies.map(|ally| presenter.name(ally).into_owned()).collect();
    text.extend((!allies.is_empty()).then(|| format!(" with help from {}", list(&allies))));
    text.extend(risking.map(|risking| format!(", risking {risking}")));
    Sentence::new(format!("{text}: a {}", outcome.word()), outcome == Outcome::Disaster)
}
