//! What the Cortex games add to a prepared scene.

use super::{ask_rated, prime::sizes, sheets};
use crate::{
    command::{
        Form, ParseError, ParseResult, Typing,
        newcomers::new_member,
        parser::{new_name, trailing_die, unrated_name},
        prep_kind::PrepKind,
    },
    table::{
        PlannedPool, PlannedTrait, Prep, Role,
        lexer::{DiceTerm, words},
    },
};

/// The last is Prime's alone.
pub(crate) static PREP_KINDS: [PrepKind; 5] = [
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
    PrepKind {
        word: "pool",
        key: Some('o'),
        is_public: true,
        help: "a pool of dice, such as a crisis",
        may_be_secret: true,
        read: |typed, secret, _| prepared_pool(typed, secret),
        ask: |secret, view| {
            let name = Form::typed("name", Typing::Name, [], |typed, _| unrated_name(typed));
            name.and_then(view, move |name, view| {
                Form::typed("dice", Typing::Line, [], |typed, _| sizes(typed))
                    .prompted(|prompt| prompt.example = Some("d8 d8 d6".into()))
                    .map(view, move |dice| {
                        Prep::Pool(PlannedPool { name: name.clone(), dice, secret })
                    })
            })
        },
    },
];

/// "Flood: d8 d8 d6", with or without the colon.
fn prepared_pool(typed: &str, secret: bool) -> ParseResult<Prep> {
    let is_dice = |rest: &str| words(rest).all(|word| DiceTerm::parse(word).is_some());
    let mut cuts = typed.match_indices(' ').map(|(at, _)| typed.split_at(at));
    let (name, dice) =
        typed.rsplit_once(':').or_else(|| cuts.find(|(_, rest)| is_dice(rest))).ok_or_else(
            || ParseError("Give it a name and its dice, such as `Flood: d8 d8 d6`".into()),
        )?;
    Ok(Prep::Pool(PlannedPool { name: new_name(name)?, dice: sizes(dice)?, secret }))
}

/// "Break the lock: 4", with or without the colon.
fn prepared_timed(typed: &str) -> ParseResult<Prep> {
    let usage = || ParseError("Give it a name and its beats, such as `Break the lock: 4`".into());
    let typed = typed.trim().trim_end_matches("beats").trim_end();
    let (name, beats) = typed.rsplit_once([':', ' ']).ok_or_else(usage)?;
    let beats = crate::command::parser::count(beats, "the beats", crate::table::limits::BEATS)?;
    let name = new_name(name.trim_end_matches([':', ',', ' ']))?;
    Ok(Prep::Timed(Some(crate::table::TimedAction { name, beats })))
}
