//! The answers that follow a trigger's name, in any order.
//!
//! Invariant: an answer that the trigger has no use for is refused here. One that is missing is
//! left for the rules to refuse, with the choices.

use super::parts::dice_of;
use crate::{
    command::{
        ParseError, ParseResult,
        args::rolled_die,
        argument::Place,
        names::{Named, find, fits},
        parser::{self, Parser, count, first_word, unquote},
    },
    games::cortex::{
        self, Answers, DieChange, Holding, HoldingKind, Inquiry, Missing, Operation, Piece, Reroll,
        Slot, Target, Traits, TriggerUse, UnnamedDie, Way, Which,
    },
    table::{Name, excerpt},
};

#[derive(Clone, Copy, PartialEq)]
enum Keyword {
    Change(DieChange),
    Both,
    Also,
    Option,
    Spend,
    For,
    Take,
    Ease,
    Asset,
    /// A die, a trait or a name, as the trigger needs.
    Bare,
}

const KEYWORDS: [(&str, Keyword); 13] = [
    ("up", Keyword::Change(DieChange::Up)),
    ("back", Keyword::Change(DieChange::Back)),
    ("down", Keyword::Change(DieChange::Back)),
    ("double", Keyword::Change(DieChange::Double)),
    ("both", Keyword::Both),
    ("also", Keyword::Also),
    ("option", Keyword::Option),
    ("spend", Keyword::Spend),
    ("for", Keyword::For),
    ("take", Keyword::Take),
    ("ease", Keyword::Ease),
    ("asset", Keyword::Asset),
    ("specialty", Keyword::Asset),
];

type Said<'t> = (Keyword, &'t str);

pub(super) fn read_answers<'a>(
    mut usage: TriggerUse,
    items: Vec<&'a str>,
    line: &mut Parser<'a>,
) -> ParseResult<TriggerUse> {
    let mut said: Vec<Said<'a>> = items.into_iter().map(|it| classify(it, line)).collect();
    if let Some(place) = said.iter().position(|it| it.0 == Keyword::For) {
        usage.answers.whom = Some(line.find_character(said.remove(place).1)?.id);
    }
    let gone = |_| ParseError("That trigger is no longer there; pick another".into());
    let inquiry = Inquiry::ahead(line.view.position(), &usage).map_err(gone)?;
    let Some(place) = choose_way(&inquiry, &mut said)? else { return Ok(usage) };
    let (way, answers) = (&inquiry.ways[place], &mut usage.answers);
    answers.way = Some(place);
    let is_for_someone = way.pieces.iter().any(|piece| {
        matches!(piece.does, Operation::ChangeUnnamed(UnnamedDie::Lent, _))
            || piece.targets().any(|it| it != Target::Own)
    });
    let is_for_ship =
        answers.whom.and_then(|it| line.view.cast.get(it)).is_some_and(|it| it.role().is_ship());
    if answers.whom.is_some_and(|it| it != usage.who) && !is_for_someone && !is_for_ship {
        return Err(no_such_choice(&inquiry, "for"));
    }
    if let Some((Reroll::Die, whose)) = way.reroll()
        && let Some(place) =
            said.iter().position(|it| it.0 == Keyword::Bare && first_word(it.1).0 != "hero")
    {
        let roller = answers.whom.filter(|_| whose.is_asked()).unwrap_or(usage.who);
        let (subject, rest) = (line.context.subject.replace(roller), line.rest);
        line.rest = said.remove(place).1;
        answers.die = Some(rolled_die(Place::Item, dice_of).read(line)?);
        (line.context.subject, line.rest) = (subject, rest);
    }
    if !fill_names(&inquiry, way, answers, &mut said)? {
        return Ok(usage);
    }
    match said.iter().find(|it| !repeats_a_name(way, it.1)) {
        Some((_, typed)) => Err(no_such_choice(&inquiry, typed)),
        None => Ok(usage),
    }
}

/// A complication may be called "Back Pain", and a die "Double Barrel".
fn classify<'t>(item: &'t str, line: &Parser<'_>) -> Said<'t> {
    let (word, rest) = first_word(item);
    let harms = cortex::members(&line.view.cast).flat_map(|it| &it.standing.complications);
    let mut names =
        harms.map(|it| &*it.name).chain(dice_of(line.scope()).iter().map(|it| &*it.label));
    match KEYWORDS.into_iter().find(|(it, _)| it.eq_ignore_ascii_case(word)) {
        Some((_, keyword))
            if !names.any(|it| {
                fits(item, it) && (!rest.is_empty() || it.eq_ignore_ascii_case(item))
            }) =>
        {
            (keyword, rest)
        }
        _ => (Keyword::Bare, item),
    }
}

/// The one way that the answers leave, if they do. It takes those that say no more than that.
fn choose_way(inquiry: &Inquiry, said: &mut Vec<Said<'_>>) -> ParseResult<Option<usize>> {
    let mut open: Vec<(usize, &Way)> = inquiry.ways.iter().enumerate().collect();
    let pieces = || inquiry.ways.iter().flat_map(|it| &it.pieces);
    let traits: Named<&Name> =
        pieces().filter_map(trait_of).map(|it| (it.to_string(), it)).collect();
    let rerolls = inquiry.ways.iter().any(|it| matches!(it.reroll(), Some((Reroll::Die, _))));
    for (keyword, typed) in std::mem::take(said) {
        let names_a_trait =
            !typed.is_empty() && traits.iter().any(|(it, _)| fits(&unquote(typed), it));
        let is_trait = match keyword {
            Keyword::Bare => names_a_trait && !rerolls && inquiry.ways.len() > 1,
            Keyword::Change(_) | Keyword::Both | Keyword::Also => names_a_trait,
            _ => false,
        };
        let wanted = is_trait.then(|| find(typed, "trait", traits.clone())).transpose()?;
        let is_of_a_die =
            !typed.is_empty() && matches!(keyword, Keyword::Change(_) | Keyword::Both);
        let is_wanted = |it: &Piece| match wanted {
            Some(name) => trait_of(it) == Some(name),
            None => {
                !is_of_a_die || (it.traits().is_none() && !matches!(it.does, Operation::Spend(_)))
            }
        };
        let number = (keyword == Keyword::Option)
            .then(|| count(typed, "an option", inquiry.ways.len() as u32))
            .transpose()?;
        let has = |way: &Way, keyword| {
            way.pieces.iter().any(|it| is_wanted(it) && does(it, keyword, typed))
        };
        // Either word will do for a complication where the trigger has only one.
        let keyword = match keyword {
            Keyword::Take if !inquiry.ways.iter().any(|it| has(it, keyword)) => Keyword::Ease,
            Keyword::Ease if !inquiry.ways.iter().any(|it| has(it, keyword)) => Keyword::Take,
            other => other,
        };
        open.retain(|&(place, way)| match keyword {
            Keyword::Both => way.is_both && has(way, Keyword::Bare),
            Keyword::Also => way.takes_more && has(way, Keyword::Bare),
            Keyword::Option => number == Some(place as u32 + 1),
            Keyword::Bare if wanted.is_none() => true,
            _ => has(way, keyword),
        });
        if open.is_empty() {
            let word = KEYWORDS.into_iter().find(|it| it.1 == keyword).map_or("", |it| it.0);
            return Err(no_such_choice(inquiry, format!("{word} {typed}").trim()));
        }
        let is_of_unnamed = matches!(keyword, Keyword::Change(_) | Keyword::Both)
            && pieces().any(|it| matches!(it.does, Operation::ChangeUnnamed(..)));
        if !(typed.is_empty()
            || is_trait
            || is_of_unnamed
            || matches!(keyword, Keyword::Option | Keyword::Spend))
        {
            said.push((keyword, typed));
        }
    }
    // Whether a complication is "related" is asked, if there is one.
    let may_worsen = |&(place, way): &(usize, &Way)| {
        let asked = inquiry.missing(&Answers { way: Some(place), ..Answers::default() });
        way.takes_more
            && way.chosen().all(Piece::is_cost)
            && matches!(asked, Ok(Some(Missing::Pick { among, .. })) if !among.is_empty())
    };
    if open.len() > 1 && open.iter().any(may_worsen) {
        return Ok(None);
    }
    // Nothing is paid for that was not asked for.
    let least = open.iter().map(|(_, it)| (it.is_both, it.takes_more)).min();
    open.retain(|(_, it)| Some((it.is_both, it.takes_more)) == least);
    Ok(if let [(place, _)] = open[..] { Some(place) } else { None })
}

fn trait_of(piece: &Piece) -> Option<&Name> {
    piece.traits().and_then(Traits::only)
}

fn does(piece: &Piece, keyword: Keyword, typed: &str) -> bool {
    let mut holdings = piece.mentions().into_iter().filter(|it| match &it.holding.1 {
        Which::Named(name) => fits(&unquote(typed), name),
        _ => true,
    });
    let is_worse = matches!(piece.does, Operation::Shift(_, DieChange::Up | DieChange::Double));
    match (keyword, &piece.does) {
        (
            Keyword::Change(wanted),
            Operation::Change(_, it) | Operation::ChangeUnnamed(_, it) | Operation::Shift(_, it),
        ) => wanted == *it,
        (Keyword::Change(wanted), Operation::Make(Holding(HoldingKind::Complication, _), _)) => {
            wanted == DieChange::Up
                && !typed.is_empty()
                && holdings.any(|it| matches!(it.holding.1, Which::Named(_)))
        }
        (Keyword::Spend, does) => matches!(does, Operation::Spend(_)),
        (Keyword::Take | Keyword::Ease, _) => holdings.any(|it| {
            it.holding.0 == HoldingKind::Complication
                && (it.is_new || is_worse) == (keyword == Keyword::Take)
        }),
        (Keyword::Asset, _) => holdings.any(|it| it.holding.0 != HoldingKind::Complication),
        _ => keyword == Keyword::Bare,
    }
}

/// Answers the trigger's questions in turn. False if one is left that has to be answered.
fn fill_names(
    inquiry: &Inquiry,
    way: &Way,
    answers: &mut Answers,
    said: &mut Vec<Said<'_>>,
) -> ParseResult<bool> {
    let asks = |slot| {
        way.pieces.iter().flat_map(Piece::mentions).any(|it| it.holding.1 == Which::Asked(slot))
    };
    for (keyword, _) in said.iter_mut().filter(|it| matches!(it.0, Keyword::Take | Keyword::Ease)) {
        *keyword = match (asks(Slot::Taken), asks(Slot::Eased)) {
            (true, false) => Keyword::Take,
            (false, true) => Keyword::Ease,
            _ => *keyword,
        };
    }

    loop {
        let (slot, among) = match inquiry.missing(answers) {
            Ok(None) => return Ok(true),
            // If the bearer could be anyone, it is the user when they have one of that name.
            Ok(Some(Missing::Whom(all))) if all.contains(&inquiry.user) => {
                let own = Answers { whom: Some(inquiry.user), ..answers.clone() };
                let Ok(Some(Missing::Pick { among, .. })) = inquiry.missing(&own) else {
                    return Ok(false);
                };
                if !said.iter().any(|it| is_among(it.1, &among)) {
                    return Ok(false);
                }
                *answers = own;
                continue;
            }
            Ok(Some(Missing::Pick { slot, among, .. })) => (slot, Some(among)),
            Ok(Some(Missing::Name { usual: Some(_), .. }))
                if said.iter().all(|it| repeats_a_name(way, it.1)) =>
            {
                return Ok(true);
            }
            Ok(Some(Missing::Name { slot, .. })) => (slot, None),
            _ => return Ok(false),
        };
        let keyword = match slot {
            Slot::Taken => Keyword::Take,
            Slot::Eased => Keyword::Ease,
            Slot::Held | Slot::Made | Slot::Signature => Keyword::Asset,
            Slot::Hero | Slot::Track => Keyword::Bare,
        };
        let suits = |it: &Said<'_>| {
            it.0 == keyword || !matches!(it.0, Keyword::Take | Keyword::Ease | Keyword::Asset)
        };
        let is_there = |it: &Said<'_>| among.as_ref().is_none_or(|all| is_among(it.1, all));
        let place = said
            .iter()
            .position(|it| suits(it) && is_there(it))
            .or_else(|| said.iter().position(suits));
        let name = match (place.map(|it| said.remove(it).1), among) {
            (Some(typed), None) => parser::unrated_name(typed)?,
            (Some(typed), Some(all)) if !all.is_empty() => {
                let what = match slot {
                    Slot::Taken | Slot::Eased => "complication",
                    Slot::Held | Slot::Made => "asset",
                    Slot::Signature => "signature asset",
                    Slot::Hero => "hero die",
                    Slot::Track => "track",
                };
                find(typed, what, all.into_iter().map(|it| (it.to_string(), it)).collect())?
            }
            // One who has a single complication need not say which of their own is eased.
            (None, Some(mut all))
                if all.len() == 1 && slot == Slot::Eased && answers.whom.is_none() =>
            {
                all.remove(0)
            }
            _ => return Ok(false),
        };
        answers.names.insert(slot, name);
    }
}

fn is_among(typed: &str, names: &[Name]) -> bool {
    names.iter().any(|it| fits(&unquote(typed), it))
}

/// Whether it only says what the trigger's words do already.
fn repeats_a_name(way: &Way, typed: &str) -> bool {
    let mut named =
        way.pieces.iter().flat_map(Piece::mentions).filter_map(|it| match &it.holding.1 {
            Which::Named(name) => Some(name),
            _ => None,
        });
    named.any(|it| fits(&unquote(typed), it))
}

fn no_such_choice(inquiry: &Inquiry, typed: &str) -> ParseError {
    ParseError(format!(
        "{} asks for no such choice as \"{}\"; name the trigger alone, and it says what it needs",
        inquiry.trigger.name,
        excerpt(typed)
    ))
}
