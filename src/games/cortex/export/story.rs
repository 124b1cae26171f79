//! Cortex events, as the recap tells them.

use crate::{
    campaign::view::{Presenter, WordedEvent, list},
    exchange::export::telling::{Occasion, Sentence, Telling},
    games::cortex::{
        DieLabel, Event, HarmKind, PoolCause, Stance,
        view::{ContestRecord, SideRecord},
    },
    table::{self, Die, Id, Name},
};

pub fn telling(presenter: Presenter<'_>, event: &Event, occasion: Occasion<'_>) -> Telling {
    let roll = occasion.roll;
    use Event::*;
    let name = |who: &Id| presenter.name(*who);
    let book = presenter.rulebook();
    // In Prime its size is the effect of a roll, and so is part of the story.
    let sized = |bearer: &Id, name: &Name, die: Option<Die>| {
        let is_stress = presenter.sees(*bearer) && book.kind_of_harm(name).0 == HarmKind::Stress;
        let die = die.filter(|_| book.is_prime() && presenter.sees(*bearer));
        let size = die.map(|die| format!(" {die}")).unwrap_or_default();
        format!(
            "{}{}{size}",
            presenter.ailment(*bearer, name, None),
            if is_stress { " stress" } else { "" }
        )
    };
    let ailment = |bearer: &Id, name: &Name| sized(bearer, name, None);
    let mut same_entry =
        occasion.earlier.iter().rev().take_while(|it| it.line.entry == occasion.worded.line.entry);
    let is_resting = same_entry.any(|it| matches!(it.event.cortex(), Some(Rested { .. })));
    let is_recovering =
        |it: &&WordedEvent| matches!(it.event, table::Event::Cortex(Recovering { .. }));
    match event {
        // The dice may have fallen in an earlier sitting than the settling.
        Rolled { end: Stance::Raise, .. } | Settled { .. } => ContestRecord::of(roll)
            .map_or(Telling::Nothing, |record| {
                Telling::Roll(roll_sentence(presenter, &record, roll))
            }),
        Jinx { bearer, complication, die, .. } => Telling::Consequence(format!(
            "{} is left with {}",
            name(bearer),
            sized(bearer, complication, Some(*die))
        )),
        Stayed { who, bearer, complication, .. } => {
            let bears = if who == bearer {
                "with".to_owned()
            } else {
                format!("and {} takes", name(bearer))
            };
            let ailment = ailment(bearer, complication);
            Telling::Consequence(format!("{} stays in, {bears} {ailment}", name(who)))
        }
        Opportunity { who, bearer, complication, die: None } => {
            let who = bearer.as_ref().unwrap_or(who);
            Telling::Consequence(format!("{} is rid of {}", name(who), ailment(who, complication)))
        }
        Complication { who, name: complication, die, .. } => {
            let (who, ailment) = (name(who), sized(who, complication, *die));
            let is_recovery = roll.iter().any(is_recovering);
            match die {
                None if is_recovery => Telling::Consequence(format!("{who} is rid of {ailment}")),
                None => Telling::Beat(format!("{who} is rid of {ailment}")),
                Some(_) if is_resting => Telling::Nothing,
                Some(_) if is_recovery => {
                    Telling::Consequence(format!("{who} is still troubled by {ailment}"))
                }
                Some(_) if !roll.is_empty() => {
                    Telling::Sequel(format!("{who} is left with {ailment}"))
                }
                Some(_) => Telling::Gain(format!("{who} is left with {ailment}")),
            }
        }
        Yielded { who, .. } => Telling::Consequence(format!("{} gives in", presenter.roller(*who))),
        Pool { mark, name, dice, cause } => {
            let name = presenter.thing(*mark, name);
            let is_doom = is_doom(presenter, mark.id);
            match cause {
                PoolCause::Worn if dice.is_empty() => {
                    Telling::Sequel(format!("{name} is overcome"))
                }
                PoolCause::Worn => Telling::Sequel(format!("{name} is worn down")),
                // Players are told of the point that it paid, and must not be of a secret pool.
                PoolCause::Hitches { .. } if presenter.is_public(*mark) => {
                    Telling::Consequence(format!("{name} grows"))
                }
                PoolCause::Gm if !is_doom => Telling::Setting(mark.id, name.to_owned()),
                _ => Telling::Nothing,
            }
        }
        Effect { .. } | Aimed { .. } | Answering { .. } => Telling::Nothing,
        SceneTrait { mark, name, .. } => {
            Telling::Setting(mark.id, presenter.thing(*mark, name).to_owned())
        }
        Fight { members } => {
            let foes = members.iter().filter(|&&it| presenter.is_seen(it));
            let foes: Vec<String> = foes.map(|it| name(it).into_owned()).collect();
            let with =
                if foes.is_empty() { String::new() } else { format!(" with {}", list(&foes)) };
            Telling::Beat(format!("A fight breaks out{with}"))
        }
        Asset { who, name: asset, .. } => {
            Telling::Gain(format!("{} makes use of {asset}", name(who)))
        }
        Triggered { who, name: trigger, .. }
            if presenter.reads(*who) && !is_in_roll_sentence(presenter, roll, *who) =>
        {
            Telling::Ability(*who, format!("{} uses {trigger}", name(who)))
        }
        Rolled { .. } | Changed { .. } | Kept { .. } | Hero { .. } | HighStakes { .. } => {
            Telling::Nothing
        }
        Triggered { .. } | Opportunity { .. } | HeroBanked { .. } => Telling::Nothing,
        Restaked { .. } | Read { .. } | Stalled | Beats { now: 1.., .. } | TimedEnded { .. } => {
            Telling::Nothing
        }
        Joined { .. } | Left { .. } | FightEnded | Grew { .. } | Callback { .. } => {
            Telling::Nothing
        }
        _ => Telling::AsLogged,
    }
}

pub fn opponents(event: &Event) -> Vec<Id> {
    match event {
        Event::Rolled { who, .. } => Vec::from_iter(*who),
        Event::Joined { who } => vec![*who],
        Event::Fight { members } => members.clone(),
        _ => Vec::new(),
    }
}

/// Whether a trigger of theirs is told in the roll's own sentence, and not by itself.
fn is_in_roll_sentence(presenter: Presenter<'_>, roll: &[&WordedEvent], user: Id) -> bool {
    presenter.is_open(user) && ContestRecord::of(roll).is_some_and(|it| it.tally.total.is_some())
}

fn is_doom(presenter: Presenter<'_>, pool: Id) -> bool {
    presenter.campaign.game.cortex().and_then(|state| state.doom()).is_some_and(|it| it.id == pool)
}

/// The crisis or the like that a side rolled, if players know of it.
fn public_pool(presenter: Presenter<'_>, side: &SideRecord<'_>) -> Option<String> {
    side.pool.iter().find_map(|die| match &die.label {
        DieLabel::Pool(mark, name)
            if presenter.is_public(*mark) && !is_doom(presenter, mark.id) =>
        {
            Some(presenter.thing(*mark, name).to_owned())
        }
        _ => None,
    })
}

/// Told from the side of whoever has a name.
fn roll_sentence(
    presenter: Presenter<'_>,
    record: &ContestRecord<'_>,
    roll: &[&WordedEvent],
) -> Sentence {
    let ContestRecord { stakes: defender, raise: actor, tally, .. } = record;
    let name = |who| {
        let side = [defender, actor].into_iter().find(|it| it.who == Some(who));
        side.and_then(|it| it.mob_name(presenter)).unwrap_or_else(|| presenter.name(who).into())
    };
    let pool = |side, word| {
        public_pool(presenter, side).map(|name| format!(" {word} {name}")).unwrap_or_default()
    };
    let (teller, verb) = match (actor.who, defender.who, tally.raised) {
        (Some(_), Some(foe), true) => (actor, format!("beats {}", name(foe))),
        (Some(foe), Some(_), false) => (defender, format!("holds off {}", name(foe))),
        (None, Some(_), true) => (defender, format!("is overcome{}", pool(actor, "by"))),
        (None, Some(_), false) => (defender, format!("holds out{}", pool(actor, "against"))),
        (_, None, true) => (actor, format!("succeeds{}", pool(defender, "against"))),
        (_, None, false) => (actor, format!("falls short{}", pool(defender, "against"))),
    };
    let has_won = std::ptr::eq(teller, actor) == tally.raised;
    let subject = teller.who.map_or("The attempt".to_owned(), name);
    let (mut means, mut odds_against) = (teller.means(presenter), Vec::new());
    let other = if std::ptr::eq(teller, actor) { defender } else { actor };
    for worded in roll {
        let table::Event::Cortex(Event::Triggered { who, name: trigger, .. }) = &worded.event
        else {
            continue;
        };
        let is_ours = other.who != Some(*who) && teller.who.is_some_and(|it| presenter.is_open(it));
        let words = if Some(*who) == teller.who {
            trigger.to_string()
        } else {
            format!("{}'s {trigger}", name(*who))
        };
        let listed = if is_ours { &mut means } else { &mut odds_against };
        listed.extend(
            (is_in_roll_sentence(presenter, roll, *who) && !listed.contains(&words))
                .then_some(words),
        );
    }
    let despite =
        (!odds_against.is_empty()).then(|| format!(", in the face of {}", list(&odds_against)));
    let text = match list(&means) {
        means if means.is_empty() => format!("{subject} {verb}"),
        means if has_won => format!("{subject} {verb} with {means}"),
        means => format!("{subject} tries {means}, but {verb}"),
    };
    let text = match record.beaten.len() {
        0 => text,
        answers => format!("{text}, in a contest of {} rolls", answers + 2),
    };
    let botcher = [defender, actor].into_iter().find(|side| side.is_botch()).and_then(|it| it.who);
    let flourish = match botcher {
        Some(who) if Some(who) == teller.who => " and makes a mess of it".to_owned(),
        Some(who) => format!(", and {} makes a mess of it", name(who)),
        None if tally.extraordinary && has_won => ", in style".to_owned(),
        None => String::new(),
    };
    Sentence::new(text + &despite.unwrap_or_default() + &flourish, botcher.is_some())
}
