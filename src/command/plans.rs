//! Commands for scenes prepared ahead, and for writing on the live one.

use super::{
    Arg, Command, Form, Listing, Offer, ParseError, ParseResult, Typing,
    args::{name, people},
    argument::{Place, Scope, find_offer},
    names::{find, try_find, whole},
    newcomers::{casting, new_member},
    parser::{Parser, after_word, first_word, new_name},
    prep_kind::PrepKind,
    things::{find_preferring, find_thing, pages, plans},
};
use crate::{
    campaign::view::View,
    table::{Action, Entrance, Id, Name, Plan, Prep, Role, Text},
};

/// What can be written on the live scene too.
pub const WRITING: [PrepKind; 5] = [
    PrepKind {
        word: "act",
        key: Some('a'),
        is_public: false,
        help: "the act that it is in",
        may_be_secret: false,
        read: |typed, _, _| Ok(Prep::Act(Some(new_name(typed)?))),
        ask: |_, view| {
            let mut acts: Vec<_> = view.unplayed().filter_map(|it| it.act.clone()).collect();
            acts.sort();
            acts.dedup();
            let offers = acts.into_iter().map(|it| Offer::new(&it, Prep::Act(Some(it.clone()))));
            Form::typed("act", Typing::Name, offers, |typed, _| {
                Ok(Prep::Act(Some(new_name(typed)?)))
            })
        },
    },
    PrepKind {
        word: "aloud",
        key: None,
        is_public: false,
        help: "text to read aloud",
        may_be_secret: false,
        read: |typed, _, _| Ok(Prep::Aloud(Some(Text::new(typed)?))),
        ask: |_, _| ask_text("text", |text| Prep::Aloud(Some(text))),
    },
    PrepKind {
        word: "text",
        key: None,
        is_public: false,
        help: "your own notes",
        may_be_secret: true,
        read: |typed, _, _| Ok(Prep::Text(Some(Text::new(typed)?))),
        ask: |_, _| ask_text("text", |text| Prep::Text(Some(text))),
    },
    PrepKind {
        word: "clue",
        key: Some('f'),
        is_public: false,
        help: "a clue to find",
        may_be_secret: true,
        read: |typed, _, _| Ok(Prep::Clue(Text::new(typed)?)),
        ask: |_, _| ask_text("clue", Prep::Clue),
    },
    PrepKind {
        word: "handout",
        key: Some('h'),
        is_public: false,
        help: "a handout",
        may_be_secret: false,
        read: |typed, _, view| find_thing(typed, "page", pages(view)).map(Prep::Handout),
        ask: |_, view| Form::choose("page", pages(view)).map(view, Prep::Handout),
    },
];

const CASTING: [PrepKind; 2] = [
    PrepKind {
        word: "cast",
        key: Some('c'),
        is_public: false,
        help: "someone from the cast",
        may_be_secret: true,
        read: |typed, _, view| {
            let cast = view.cast.iter().map(|it| (it.name().to_string(), Prep::Cast(it.id)));
            casting(typed, |name| find(name, "character", cast.collect()))
        },
        ask: |_, view| {
            let cast = people(view, |it| !it.role().is_open()).into_iter();
            Form::choose("GM character", cast.map(|it| it.listing(Listing::Shown).map(Prep::Cast)))
        },
    },
    PrepKind {
        word: "npc",
        key: Some('n'),
        is_public: false,
        help: "a new GM character",
        may_be_secret: true,
        read: |typed, _, view| new_member(typed, Role::Major, view),
        ask: |_, _| {
            Form::typed("name", Typing::Name, [], |typed, view| {
                new_member(typed, Role::Major, view)
            })
        },
    },
];

const NOTE: PrepKind = PrepKind {
    word: "note",
    key: Some('g'),
    is_public: false,
    help: "a secret note for the log",
    may_be_secret: true,
    read: |typed, _, _| Ok(Prep::Note(Text::new(typed)?)),
    ask: |_, _| ask_text("text", Prep::Note),
};

pub fn plan() -> Command<(Arg<Name>,)> {
    Command::new("plan", "prepare a scene ahead, in secret", (name("title"),), |(title,)| {
        Action::Plan(title)
    })
    .gm_only()
}

pub fn prep() -> Command<(Arg<Id>, Arg<Prep>)> {
    let plan = prepared(Place::Subject).telling(|id, it| it.subject = Some(*id));
    let help = "add to a prepared scene, `drop` from it, or say whom to `reveal` or `hide` there";
    Command::new("prep", help, (plan, change(prep_kinds)), |(plan, prep)| Action::Prep(plan, prep))
        .gm_only()
}

pub fn jot() -> Command<(Arg<Prep>,)> {
    let help = "write on the live scene: its aloud, text, clue or handout; `drop` one; `reveal picture` or `hide picture`";
    Command::new("jot", help, (change(|_| WRITING.into()),), |(prep,)| Action::Jot(prep)).gm_only()
}

pub fn start() -> Command<(Arg<Id>,)> {
    let help = "start a prepared scene or a page, or play one again";
    let scene = prepared(Place::Rest).reading(|line| {
        let (typed, view) = (line.cut(Place::Rest)?, line.view);
        let [new, played] = [false, true].map(|played| plans(view, played));
        let named = |offers: &[Offer<Id>]| -> Vec<(String, Id)> {
            offers.iter().map(|it| (it.choice.label.clone(), it.value)).collect()
        };
        let (scenes, pages) = ([named(&new), named(&played)].concat(), named(&pages(view)));
        let is_page = whole(typed, &scenes).is_none()
            && (whole(typed, &pages).is_some() || matches!(try_find(typed, scenes), Ok(None)));
        match if is_page { try_find(typed, pages)? } else { None } {
            Some(page) => Ok(page),
            None => find_preferring(typed, "prepared scene", new, played),
        }
    });
    Command::new("start", help, (scene,), |(plan,)| Action::Start(plan)).gm_only()
}

pub fn prep_kinds(view: &View) -> Vec<PrepKind> {
    [&WRITING[..], &CASTING, view.rules.game().prep_kinds(), &[NOTE]].concat()
}

fn prepared(place: Place) -> Arg<Id> {
    let read = move |line: &mut Parser<'_>| {
        let [new, played] = [false, true].map(|played| plans(line.view, played));
        find_preferring(line.cut(place)?, "prepared scene", new, played)
    };
    Arg::new("SCENE", place, read, |Scope { view, .. }| {
        Form::choose("prepared scene", [plans(view, false), plans(view, true)].concat())
    })
}

fn change(kinds: fn(&View) -> Vec<PrepKind>) -> Arg<Prep> {
    let ask = move |Scope { view, .. }: Scope<'_>| {
        let kinds = kinds(view).into_iter().map(|it| Offer::new(it.word, it).detail(it.help));
        Form::choose("what", kinds).and_then(view, |kind, view| (kind.ask)(false, view))
    };
    Arg::new("KIND NAME", Place::Rest, move |line| read_change(line, &kinds(line.view)), ask)
}

fn ask_text(label: &str, prep: fn(Text) -> Prep) -> Form<Prep> {
    Form::typed(label, Typing::Text, [], move |typed, _| Ok(prep(Text::new(typed)?)))
}

fn read_change(line: &mut Parser<'_>, kinds: &[PrepKind]) -> ParseResult<Prep> {
    let (body, view) = (line.something()?, line.view);
    let (secret, body) = after_word(body, "secret").map_or((false, body), |rest| (true, rest));
    let (word, rest) = first_word(body);
    let plan = line.context.subject.or(view.gm_only.script.plan).and_then(|id| view.plan(id));
    let enters = |entrance| {
        let cast = plan.iter().flat_map(|it| members(view, it)).collect();
        find_offer(rest, "member of its cast", cast).map(|who| Prep::Entrance(who, entrance))
    };
    let is_picture = Name::same(rest, "picture") && plan.is_some_and(|it| it.picture.is_some());
    let kind = kinds.iter().find(|it| it.word.eq_ignore_ascii_case(word));
    match (kind, &*word.to_lowercase()) {
        (Some(kind), _) if !secret || kind.may_be_secret => {
            Ok(match (kind.read)(rest, secret, view)? {
                cast @ (Prep::Cast(_) | Prep::New(_)) if secret => Prep::Unseen(Box::new(cast)),
                other => other,
            })
        }
        (Some(_), _) | (_, "drop" | "reveal" | "hide") if secret => {
            Err(ParseError("`secret` has no meaning there; leave it out".into()))
        }
        (_, "drop") => read_drop(rest, view, plan),
        (_, word @ ("reveal" | "hide")) if is_picture => Ok(Prep::RevealPicture(word == "reveal")),
        (_, "reveal") => enters(Entrance::Revealed),
        (_, "hide") => enters(Entrance::Hidden),
        _ => {
            let words: Vec<&str> = kinds.iter().map(|it| it.word).collect();
            Err(ParseError(format!("Say what to prepare: {} or drop", words.join(", "))))
        }
    }
}

fn members(view: &View, plan: &Plan) -> Vec<Offer<Id>> {
    plan.cast.iter().filter_map(|&who| Some(Offer::new(view.cast.get(who)?.name(), who))).collect()
}

fn read_drop(typed: &str, view: &View, plan: Option<&Plan>) -> ParseResult<Prep> {
    let plan = plan.ok_or_else(|| ParseError("This scene has nothing to drop".into()))?;
    let traits =
        plan.traits.iter().map(|it| Offer::new(&it.name, Prep::DropTrait(it.name.clone())));
    let cast = members(view, plan).into_iter().map(|it| it.map(Prep::DropCast));
    let mut parts: Vec<_> = traits.chain(cast).collect();
    parts.push(Offer::new("notes", Prep::DropNotes));
    parts.extend(plan.act.iter().map(|_| Offer::new("act", Prep::Act(None))));
    parts.extend(plan.timed.iter().map(|it| Offer::new(&it.name, Prep::Timed(None))));
    parts.extend(plan.aloud.iter().map(|_| Offer::new("aloud", Prep::Aloud(None))));
    parts.extend(plan.text.iter().map(|_| Offer::new("text", Prep::Text(None))));
    parts.extend(plan.clues.iter().map(|it| Offer::new(&it.text, Prep::DropClue(it.text.clone()))));
    parts.extend(
        plan.clocks.iter().map(|it| Offer::new(&it.name, Prep::DropClock(it.name.clone()))),
    );
    parts.extend(plan.pools.iter().map(|it| Offer::new(&it.name, Prep::DropPool(it.name.clone()))));
    let handouts = plan.handouts.iter().filter_map(|&id| view.gm_only.pages.get(id));
    parts.extend(handouts.map(|it| Offer::new(&it.title, Prep::DropHandout(it.id))));
    find_offer(typed, "part of that scene", parts)
}
