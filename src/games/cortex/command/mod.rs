//! Firefly's own commands.

mod answers;
mod downtime;
mod growth;
mod pool;
mod rolls;
mod sheets;
mod triggers;

pub use downtime::*;
pub use growth::*;
pub(crate) use pool::roll_words;
pub use pool::{Suffix, bare_dice, owned, rollable};
pub use rolls::*;
pub use sheets::*;
pub use triggers::*;

use crate::{
    campaign::view::{
        self, View,
        sheet::{LineState, SheetLine},
    },
    command::{
        Arg, Form, Group, ParseError, ParseResult, Typing, Verb, args,
        argument::Place,
        games::PrepKind,
        parser::{new_name, trailing_die},
        plans::new_member,
        verbs,
    },
    games::cortex::{Member, SheetKey, TraitKind},
    table::{Character, Die, Name, PlannedTrait, Prep, Role},
};

pub(crate) fn verbs(group: Group) -> Vec<Verb> {
    match group {
        Group::Rolling => verbs![
            set(),
            raise(),
            restake(),
            high(),
            low(),
            keep(),
            hero(),
            jinx(),
            opportunity(),
            stay(),
            fall(),
            recover(),
            trigger(),
            end_trigger(),
            timed(),
            stall()
        ],
        Group::Correcting => verbs![amend(), drop_die(), retype(), highest()],
        Group::Standing => verbs![
            points(),
            complication(),
            step(),
            asset(),
            extend(),
            grant(),
            scene_trait(),
            callback()
        ],
        Group::Turns => verbs![fight(), turn(), join(), leave()],
        Group::Characters => verbs![minor(), extra()],
        Group::Sheets => {
            verbs![add(), define(), interpret(), lock(), unlock(), highlight(), train()]
        }
        Group::Tools => verbs![job()],
        Group::Story | Group::Scenes | Group::Secrets | Group::Safety => Vec::new(),
    }
}

pub(crate) const PREP_KINDS: [PrepKind; 4] = [
    PrepKind {
        word: "timed",
        key: Some('b'),
        is_public: false,
        help: "a timed action, and its beats",
        may_be_secret: false,
        read: |typed, _, _| prepared_timed(typed),
        ask: |_, _| {
            Form::typed(
                "what has to be done, and in how many beats",
                Typing::Line,
                [],
                |typed, _| prepared_timed(typed),
            )
        },
    },
    PrepKind {
        word: "minor",
        key: Some('m'),
        is_public: false,
        help: "a new minor character",
        may_be_secret: true,
        read: |typed, _, view| new_member(typed, Role::Minor, view),
        ask: |_, _| {
            Form::typed("name", Typing::Name, [], |typed, view| {
                new_member(typed, Role::Minor, view)
            })
        },
    },
    PrepKind {
        word: "extra",
        key: Some('e'),
        is_public: false,
        help: "extras",
        may_be_secret: false,
        read: |typed, _, _| sheets::read_extras(typed).map(Prep::New),
        ask: |_, view| sheets::ask_extras(view).map(view, Prep::New),
    },
    PrepKind {
        word: "trait",
        key: Some('t'),
        is_public: true,
        help: "a scene trait",
        may_be_secret: true,
        read: |typed, secret, _| match trailing_die(typed)? {
            (name, Some(die)) => {
                Ok(Prep::Trait(PlannedTrait { name: new_name(name)?, die, secret }))
            }
            _ => Err(ParseError("A scene trait needs a die; add one, such as d6".into())),
        },
        ask: |secret, view| {
            ask_rated(view)
                .map(view, move |(name, die)| Prep::Trait(PlannedTrait { name, die, secret }))
        },
    },
];

/// A new name, then its die.
pub fn ask_rated(view: &View) -> Form<(Name, Die)> {
    Form::typed("name", Typing::Name, [], |typed, _| crate::command::parser::unrated_name(typed))
        .and_then(view, |name, view| {
            Form::choose("die", args::dice(Die::ALL)).map(view, move |die| (name.clone(), die))
        })
}

fn member(character: &Character) -> ParseResult<Member<'_>> {
    character.cortex().map_err(|_| ParseError("That character belongs to the other game".into()))
}

fn key_of(line: &SheetLine) -> Option<&SheetKey> {
    if let view::SheetKey::Cortex(key) = &line.key { Some(key) } else { None }
}

fn kind_of(owner: &Character, line: &SheetLine) -> Option<TraitKind> {
    let SheetKey::Trait(name) = key_of(line)? else { return None };
    Some(owner.cortex().ok()?.sheet.find(name)?.kind)
}

/// One of the subject's complications.
fn own_complication(place: Place) -> Arg<Name> {
    args::part("complication", place, |_, line| {
        matches!(key_of(line)?, SheetKey::Complication(_)).then_some(true)
    })
}

/// One of the subject's triggers. A form offers those that are `locked`, or those that are not.
fn is_trigger(line: &SheetLine, locked: bool) -> Option<bool> {
    matches!(key_of(line)?, SheetKey::Trigger(_))
        .then_some((line.state == LineState::Unusable) == locked)
}

/// "Break the lock: 4", with or without the colon.
fn prepared_timed(typed: &str) -> crate::command::ParseResult<Prep> {
    let usage = || ParseError("Give it a name and its beats, such as `Break the lock: 4`".into());
    let typed = typed.trim().trim_end_matches("beats").trim_end();
    let (name, beats) = typed.rsplit_once([':', ' ']).ok_or_else(usage)?;
    let beats = crate::command::parser::count(beats, "the beats", crate::table::limits::BEATS)?;
    let name = new_name(name.trim_end_matches([':', ',', ' ']))?;
    Ok(Prep::Timed(Some(crate::games::cortex::TimedAction { name, beats })))
}
