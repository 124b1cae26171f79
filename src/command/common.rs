//! Parsing the commands that both games share.

use super::{
    ParseError, ParseResult, Request, act, firefly,
    names::{Named, find, try_find, try_find_ranked, whole},
    parser::{self, Parser, after_word, first_word, keyword, new_name, number, trailing_die},
};
use crate::{
    rules::{
        Action, Boundary, Draft, Heading, HouseRule, Id, Name, PlannedTrait, Prep, Review, Role,
        RuleSet, Text,
        tables::{self, TableRow},
    },
    view::View,
};

/// The dice that tables own or can fake. Any other number of sides is more likely a slip of the finger.
const PLAIN_DICE: [u16; 9] = [2, 3, 4, 6, 8, 10, 12, 20, 100];

pub(super) fn add_character(line: &mut Parser<'_>, role: Role) -> ParseResult<Request> {
    act(Action::Add(vec![Draft::new(line.name()?, role, line.view.rules())]))
}

pub(super) fn copy(line: &mut Parser<'_>) -> ParseResult<Request> {
    let mut draft = Draft::copy_of(line.character()?);
    draft.profile.name = line.optional(Parser::name)?.unwrap_or(draft.profile.name);
    act(Action::Add(vec![draft]))
}

pub(super) fn roles(rules: RuleSet) -> &'static [(&'static str, Role)] {
    let all = &[
        ("pc", Role::Player),
        ("npc", Role::Major),
        ("ship", Role::Ship),
        ("rival", Role::GmShip),
        ("minor", Role::Minor),
        ("extra", Role::Extra),
    ];
    if rules == RuleSet::Firefly { all } else { &all[..4] }
}

pub(super) fn recast(line: &mut Parser<'_>) -> ParseResult<Request> {
    act(Action::Recast(
        line.who()?,
        keyword(line.something()?, "kind of character", roles(line.view.rules()))?,
    ))
}

pub(super) fn retitle(line: &mut Parser<'_>) -> ParseResult<Request> {
    let headings =
        [("campaign", Heading::Campaign), ("episode", Heading::Episode), ("scene", Heading::Scene)];
    act(Action::Retitle(keyword(line.subject()?, "heading", &headings)?, line.name()?))
}

/// Clocks and scene traits, which can be secret.
pub(super) fn veiled_things(view: &View) -> Named<Id> {
    let clocks = view.clocks.iter().map(|it| (it.name.to_string(), it.id));
    clocks.chain(view.scene_traits().iter().map(|it| (it.name.to_string(), it.id))).collect()
}

/// Everything with a name that is not a character, or on one.
pub(super) fn things(view: &View) -> Named<Id> {
    let tables = view.gm_only.tables.iter().map(|(id, name, _)| (name.to_string(), *id));
    veiled_things(view).into_iter().chain(tables).chain(plans(view)).collect()
}

/// A thing by name, or by its id where two share one.
pub(super) fn thing(typed: &str, what: &str, named: Named<Id>) -> ParseResult<Id> {
    match id_of(typed).filter(|id| named.iter().any(|(_, it)| it == id)) {
        Some(id) => Ok(id),
        None => find(typed, what, named),
    }
}

fn id_of(typed: &str) -> Option<Id> {
    Id::try_from(parser::unquote(typed).into_owned()).ok()
}

/// A character, else a clock or scene trait, else a line of the log by its id or its words.
pub(super) fn hide(line: &mut Parser<'_>, hidden: bool) -> ParseResult<Request> {
    let typed = line.something()?.trim_end_matches(':');
    let characters: Named<Id> =
        line.characters().into_iter().map(|(name, it)| (name, it.id)).collect();
    let mut lines = marked_lines(line.view);
    // The lines of one clock are hidden together, so it is no ambiguity if several of them fit.
    if whole(typed, &lines).is_none() {
        let mut seen = std::collections::HashSet::new();
        lines.retain(|(text, id)| !super::fits(typed, text) || seen.insert(*id));
    }
    let lists = [characters, veiled_things(line.view), lines];
    let subject = match id_of(typed) {
        Some(_) if lists.iter().all(|named| whole(typed, named).is_none()) => {
            marked_line(line.view, typed)?
        }
        _ => try_find_ranked(typed, lists)?
            .map_or_else(|| line.find_character(typed).map(|it| it.id), Ok)?,
    };
    act(Action::Hide(subject, hidden))
}

/// A note, plain roll or draw in the log. Players' screens can name only those that they show.
pub(super) fn marked_line(view: &View, typed: &str) -> ParseResult<Id> {
    match id_of(typed).filter(|_| !view.is_public()) {
        Some(id) => Ok(id),
        None => thing(
            typed,
            "recent line of the log",
            marked_lines(view).into_iter().chain(veiled_things(view)).collect(),
        ),
    }
}

fn marked_lines(view: &View) -> Named<Id> {
    view.log.iter().rev().filter_map(|it| Some((it.text.clone(), it.mark?))).collect()
}

pub(super) fn roll(line: &mut Parser<'_>) -> ParseResult<Request> {
    let faces = line.faces()?;
    let sides =
        parser::parse_dice(line.take())?.ok_or_else(|| line.usage("Name dice, such as 2d6 d20"))?;
    if let Some(odd) = sides.iter().find(|sides| !PLAIN_DICE.contains(sides)) {
        return Err(ParseError(format!(
            "There is no d{odd}; use d2, d3, d4, d6, d8, d10, d12, d20 or d100"
        )));
    }
    act(Action::Roll { sides, faces, secret: line.secret })
}

/// The campaign's own tables first, as they hide shipped ones of the same name.
pub(super) fn table_names(view: &View) -> Vec<Name> {
    let mut names: Vec<Name> =
        view.gm_only.tables.iter().map(|(_, name, _)| name.clone()).collect();
    let shipped: Vec<Name> = tables::shipped(view.rules()).map(|(name, _)| name).collect();
    names.extend(
        shipped
            .into_iter()
            .filter(|name| !view.gm_only.tables.iter().any(|(_, own, _)| own.is(name))),
    );
    names
}

pub(super) fn draw(line: &mut Parser<'_>) -> ParseResult<Request> {
    let faces = line.faces()?;
    let typed = line.something()?;
    let named =
        || table_names(line.view).into_iter().map(|name| (name.to_string(), name)).collect();
    let is_trouble = line.view.rules() == RuleSet::Xx24 && super::fits(typed, tables::TROUBLE[0]);
    let table = match try_find(typed, named())? {
        Some(table) => table,
        None if is_trouble => Name::fixed(tables::TROUBLE[1]),
        None => find(typed, "roll table", named())?,
    };
    act(Action::Draw { table, faces, secret: line.secret })
}

/// Results one to a line or between commas: all with a face or a range in front, or none.
pub(super) fn table(line: &mut Parser<'_>) -> ParseResult<Request> {
    let name = new_name(line.subject()?)?;
    let body = line.something()?;
    let results: Vec<&str> = if body.contains('\n') {
        body.lines().filter(|it| !it.trim().is_empty()).collect()
    } else {
        parser::items(body)
    };
    let ranged = |result: &&str| {
        let (range, text) = first_word(result);
        let (from, to) = range.split_once(['-', '–']).unwrap_or((range, range));
        Some(TableRow {
            from: from.parse().ok()?,
            to: to.parse().ok()?,
            text: Text::new(&parser::unquote(text)).ok()?,
        })
    };
    let rows = match results.iter().map(ranged).collect::<Option<Vec<TableRow>>>() {
        Some(rows) => rows,
        None if results.iter().filter_map(ranged).any(|row| row.from != row.to) => {
            return Err(ParseError(
                "Some results have a range and some have none; give every one its faces".into(),
            ));
        }
        None => tables::even_rows(
            results
                .iter()
                .map(|it| Text::new(&parser::unquote(it)))
                .collect::<Result<Vec<_>, _>>()?,
        ),
    };
    act(Action::Tables(vec![(name, rows)]))
}

pub(super) fn clock(line: &mut Parser<'_>) -> ParseResult<Request> {
    let (name, segments) =
        line.take().rsplit_once(':').ok_or_else(|| line.usage("Say how many segments it has"))?;
    let segments = parser::count(segments, "the segments", crate::rules::limits::SEGMENTS)?;
    act(Action::Clock { name: new_name(name)?, segments, secret: line.secret })
}

pub(super) fn tick(line: &mut Parser<'_>) -> ParseResult<Request> {
    let clock = thing(
        line.subject()?,
        "clock",
        line.view.clocks.iter().map(|it| (it.name.to_string(), it.id)).collect(),
    )?;
    act(Action::Tick(clock, line.optional(|line| number(line.take(), "the ticks"))?.unwrap_or(1)))
}

pub(super) fn review(line: &mut Parser<'_>) -> ParseResult<Request> {
    let ruling = thing(
        line.subject()?,
        "ruling",
        line.view.rulings.iter().map(|it| (it.text.to_string(), it.id)).collect(),
    )?;
    let review = match line.text()? {
        word if word.eq_ignore_ascii_case("keep") => Review::Keep,
        word if word.eq_ignore_ascii_case("drop") => Review::Drop,
        text => Review::Reword(text),
    };
    act(Action::Review(ruling, review))
}

pub(super) fn boundary(line: &mut Parser<'_>, list: Boundary) -> ParseResult<Request> {
    act(Action::Boundary(line.name()?, Some(list)))
}

pub(super) fn allow(line: &mut Parser<'_>) -> ParseResult<Request> {
    let listed = line.view.safety.out_of_bounds.iter().chain(&line.view.safety.off_screen);
    act(Action::Boundary(
        find(
            line.something()?,
            "listed subject",
            listed.map(|it| (it.to_string(), it.clone())).collect(),
        )?,
        None,
    ))
}

pub(super) fn rule(line: &mut Parser<'_>) -> ParseResult<Request> {
    let rules: Vec<_> =
        HouseRule::of(line.view.rules()).iter().map(|&rule| (rule.name(), rule)).collect();
    let rule = keyword(line.subject()?, "house rule", &rules)?;
    act(Action::HouseRule(
        rule,
        keyword(
            line.something()?,
            "setting for it",
            &[false, true].map(|on| (rule.value(on), on)),
        )?,
    ))
}

pub(super) fn plans(view: &View) -> Named<Id> {
    view.gm_only.plans.iter().map(|plan| (plan.title.to_string(), plan.id)).collect()
}

pub(super) fn prep(line: &mut Parser<'_>) -> ParseResult<Request> {
    let id = thing(line.subject()?, "prepared scene", plans(line.view))?;
    let body = line.something()?;
    let (secret, body) = after_word(body, "secret").map_or((false, body), |rest| (true, rest));
    let (word, rest) = first_word(body);
    let (rules, is_firefly) = (line.view.rules(), line.view.rules() == RuleSet::Firefly);
    let prep = match word.to_lowercase().as_str() {
        "trait" if is_firefly => match trailing_die(rest)? {
            (name, Some(die)) => Prep::Trait(PlannedTrait { name: new_name(name)?, die, secret }),
            _ => return Err(ParseError("A scene trait needs a die; add one, such as d6".into())),
        },
        "extra" | "cast" | "drop" if secret => {
            return Err(ParseError("`secret` has no meaning there; leave it out".into()));
        }
        "note" => Prep::Note(Text::new(rest)?),
        "cast" => Prep::Cast(line.find_character(rest)?.id),
        "npc" => Prep::New(vec![Draft::new(new_name(rest)?, Role::Major, rules)]),
        "minor" if is_firefly => Prep::New(vec![Draft::new(new_name(rest)?, Role::Minor, rules)]),
        "extra" if is_firefly => Prep::New(firefly::extras(rest)?),
        "drop" => {
            let plan = line.view.gm_only.plans.iter().filter(|plan| plan.id == id);
            let traits = plan
                .clone()
                .flat_map(|plan| &plan.traits)
                .map(|it| (it.name.to_string(), Prep::DropTrait(it.name.clone())));
            let cast = plan.flat_map(|plan| &plan.cast).filter_map(|&who| {
                Some((line.view.cast.get(who)?.name().to_string(), Prep::DropCast(who)))
            });
            find(
                rest,
                "part of that scene",
                traits.chain(cast).chain([("notes".to_owned(), Prep::DropNotes)]).collect(),
            )?
        }
        _ if is_firefly => {
            return Err(ParseError(
                "Say what to prepare: trait, cast, npc, minor, extra, note or drop".into(),
            ));
        }
        _ => return Err(ParseError("Say what to prepare: cast, npc, note or drop".into())),
    };
    act(Action::Prep(id, prep))
}

/// A die of the open roll by its place from 1, or by what it stands for.
pub(super) fn place_of(typed: &str, dice: &[crate::view::DieView]) -> ParseResult<usize> {
    match parser::unquote(typed).parse::<usize>() {
        Ok(place) => {
            place.checked_sub(1).ok_or_else(|| ParseError("Dice are counted from 1".into()))
        }
        Err(_) => {
            let labels = dice.iter().enumerate().map(|(place, it)| (it.label.clone(), place));
            let sizes = dice
                .iter()
                .enumerate()
                .filter(|(_, it)| dice.iter().filter(|other| other.die == it.die).count() == 1);
            find(
                typed,
                "die in the roll",
                labels.chain(sizes.map(|(place, it)| (it.die.to_string(), place))).collect(),
            )
        }
    }
}
