//! What can be done to the open roll, as one list with a key for each.
//!
//! A kind of move has the same letter in every roll. It is a capital on the GM's side, or when the
//! small letter is taken.

use super::{
    component::{Intent, Route},
    components::menu::{Item, Menu},
    display::{Hint, Paragraph},
    items::play,
    menus::revealing,
};
use crate::{
    campaign::view::{Choice, RollView, View, capital},
    table::MoveKind,
};

const MORE: char = 'm';

/// The move that carries the roll forward is first, under Enter. Then come those that could change
/// how the roll comes out.
pub(super) fn items(view: &View) -> Vec<Item> {
    let Some(roll) = &view.roll else { return Vec::new() };
    let way_on = way_on(&roll.choices);
    let others = roll.choices.iter().filter(|it| it.matters && key(it.kind).is_some());
    let mut items = Vec::from_iter(way_on.map(|choice| item(view, '\n', choice)));
    add_keyed(&mut items, view, others);
    let has_faces = roll.sides.iter().any(|side| side.total.is_some());
    let label = if has_faces { "Correct a die, and more" } else { "More" };
    let mut rollers = roll.sides.iter().filter_map(|side| view.cast.get(side.who?));
    if let Some(hidden) = rollers.find(|it| it.profile.hidden) {
        let label = format!("{} is hidden; show the players", hidden.name());
        items.push(Item::new(revealing::KEY, label, Intent::later(revealing::menu)));
    }
    items.push(Item::new(MORE, label, Intent::later(more)));
    items
}

/// The list as the screen draws it.
pub fn hints(view: &View) -> Vec<Hint> {
    items(view).iter().filter_map(|it| Some(Hint::new(it.listed.key?, &it.listed.label))).collect()
}

fn more(view: &View) -> Menu {
    let choices = view.roll.as_ref().map_or(&[][..], |roll| &roll.choices);
    let mut items = view.rules.game().correction_items(view);
    add_keyed(&mut items, view, choices.iter().filter(|it| !it.matters));
    let drop =
        choices.iter().find(|it| it.kind == MoveKind::Settle && Some(*it) != way_on(choices));
    items.extend(drop.map(|choice| item(view, 'z', choice)));
    Menu::new("The open roll", items)
}

fn way_on(choices: &[Choice]) -> Option<&Choice> {
    let ways = [MoveKind::Raise, MoveKind::Go, MoveKind::Settle];
    ways.into_iter().find_map(|kind| choices.iter().find(|it| it.kind == kind))
}

fn add_keyed<'a>(items: &mut Vec<Item>, view: &View, choices: impl Iterator<Item = &'a Choice>) {
    for choice in choices {
        let Some(small) = key(choice.kind) else { continue };
        let has_sides = matches!(
            choice.kind,
            MoveKind::Keep
                | MoveKind::Effect
                | MoveKind::AnotherEffect
                | MoveKind::Hero
                | MoveKind::Trigger
                | MoveKind::Stay
        );
        let mut keys = [small, small.to_ascii_uppercase()];
        if has_sides && !choice.players {
            keys.reverse();
        }
        let is_free = |key: &char| items.iter().all(|it| it.listed.key != Some(*key));
        items.push(item(view, keys.into_iter().find(is_free), choice));
    }
}

fn item(view: &View, key: impl Into<Option<char>>, choice: &Choice) -> Item {
    let (rules, picked) = (view.rules, choice.clone());
    let intent = Intent::later(move |view| match picked.kind {
        MoveKind::Raise => rules.game().roll(view),
        kind => play(view, kind, Some(&picked.among), &picked.label).into(),
    });
    Item::new(key, capital(&choice.label), intent)
}

fn key(kind: MoveKind) -> Option<char> {
    Some(match kind {
        MoveKind::Raise | MoveKind::Go | MoveKind::Settle => return None,
        MoveKind::Keep => 'k',
        MoveKind::Hero | MoveKind::Word => 'h',
        MoveKind::Jinx | MoveKind::Withdraw => 'x',
        MoveKind::Opportunity | MoveKind::TakeOut => 'o',
        MoveKind::Trigger | MoveKind::Ability => 'y',
        MoveKind::High | MoveKind::Low | MoveKind::Spare => 'l',
        MoveKind::Effect => 'e',
        MoveKind::Answer => 'a',
        MoveKind::Stay | MoveKind::Inflict | MoveKind::PackDie => 'i',
        MoveKind::Fall | MoveKind::Wear | MoveKind::Suffer => 'w',
        MoveKind::Stall | MoveKind::Create => 't',
        MoveKind::Break | MoveKind::Yield => 'b',
        MoveKind::RealDice | MoveKind::AnotherEffect | MoveKind::BreakDefence => 'd',
    })
}

/// A notice and not a refusal, so that keys typed ahead for a new roll end here, Enter included.
pub(super) fn unsettled(open: &RollView) -> Menu {
    let outcome = [&open.verdict].into_iter().chain(&open.notes).map(|it| format!("{it}."));
    let advice = "Make one of its choices, or settle it. Then go on.".to_owned();
    Menu {
        intro: [outcome.collect::<Vec<_>>().join(" "), advice].map(Paragraph::Text).into(),
        keys: vec![Item::new('\n', "back to that roll", Route::OpenRoll)],
        ..Menu::new("The open roll needs your word first", Vec::new())
    }
}
