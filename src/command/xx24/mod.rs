//! 2400's own commands.

mod gear;
mod risks;
mod sheets;

pub use gear::*;
pub use risks::*;
pub use sheets::*;

use super::{Arg, Group, ParseError, ParseResult, Verb, args, argument::Place, verbs};
use crate::{
    rules::{
        Character, Name,
        xx24::{Item, Member, SheetKey},
    },
    view::{
        self,
        sheet::{LineState, SheetLine},
    },
};

pub(super) fn verbs(group: Group) -> Vec<Verb> {
    match group {
        Group::Rolling => verbs![warn(), go(), withdraw(), risk(), break_item(), suffer(), spare()],
        Group::Correcting => verbs![amend(), drop_die(), retype()],
        Group::Standing => verbs![
            hindrance(),
            heal(),
            credits(),
            buy(),
            give(),
            repair(),
            wreck(),
            supply(),
            restock(),
            goal(),
            advance(),
            advances()
        ],
        Group::Characters => verbs![recruit()],
        Group::Sheets => verbs![add(), improve(), upgrade()],
        Group::Tools => verbs![job()],
        Group::Turns | Group::Story | Group::Scenes | Group::Secrets | Group::Safety => Vec::new(),
    }
}

fn member(character: &Character) -> ParseResult<Member<'_>> {
    character.xx24().map_err(|_| ParseError("That character belongs to the other game".into()))
}

fn key_of(line: &SheetLine) -> Option<&SheetKey> {
    if let view::SheetKey::Xx24(key) = &line.key { Some(key) } else { None }
}

/// Whether a line is an item that `fits`, or a defence for which `defence` holds; `None` for any
/// other.
fn is_gear(
    owner: &Character,
    line: &SheetLine,
    fits: fn(&Item) -> bool,
    defence: Option<LineState>,
) -> Option<bool> {
    match key_of(line)? {
        SheetKey::Item(name) => owner.xx24().ok()?.sheet.item(name).map(fits),
        SheetKey::Defence(_) => Some(defence == Some(line.state)),
        _ => None,
    }
}

/// An item, or an opponent's defence, that can still break.
fn unbroken() -> Arg<Name> {
    args::part("item", Place::Rest, |owner, line| {
        is_gear(owner, line, |it| !it.is_broken(), Some(LineState::Ready))
    })
}
