//! Parsing 2400's commands for play.

use super::{
    ParseError, ParseResult, Request, act, common,
    names::{Named, find, fits, try_find, whole},
    parser::{self, Parser, after_word, around, facts, find_fact, new_name, number},
    sheets::item_with_tags,
};
use crate::{
    rules::{
        self, Character, Name,
        xx24::{self, Action, Aid, Attempt, Gift, SheetKey, creation},
    },
    view::View,
};

/// What an item of a roll can name with no `from`.
#[derive(Clone)]
pub(super) enum Term {
    Skill(Option<Name>),
    Hindered,
    Help(Option<Name>),
    Battle,
}

/// A standing hindrance, when named, hinders; an item helps.
pub(super) fn terms(character: &Character) -> Named<Term> {
    let (sheet, word) = (xx24::sheet(character), |word: &str, term| (word.to_owned(), term));
    let mut terms = own_dice(character);
    terms.extend([word("helped", Term::Help(None)), word("battle", Term::Battle)]);
    terms.extend(
        xx24::standing(character).hindrances.iter().map(|it| word(&it.name, Term::Hindered)),
    );
    terms.extend(sheet.items.iter().map(|it| word(&it.name, Term::Help(Some(it.name.clone())))));
    terms
}

/// What decides the size of a character's own die.
pub(super) fn own_dice(character: &Character) -> Named<Term> {
    let skills = xx24::sheet(character)
        .skills
        .iter()
        .map(|it| (it.name.to_string(), Term::Skill(Some(it.name.clone()))));
    skills
        .chain([
            ("unskilled".to_owned(), Term::Skill(None)),
            ("hindered".to_owned(), Term::Hindered),
        ])
        .collect()
}

pub(super) fn attempt(line: &mut Parser<'_>) -> ParseResult<Attempt> {
    if line.after_equals().is_some() {
        return Err(ParseError(
            "No dice fall yet; give the faces to `go`, or roll at once with `risk`".into(),
        ));
    }
    let character = line.character()?;
    read_terms(line, character)
}

fn read_terms(line: &mut Parser<'_>, character: &Character) -> ParseResult<Attempt> {
    let (mut attempt, mut has_skill) = (Attempt::new(character.id), false);
    let twice = |what: &str| ParseError(format!("A roll has one {what}; leave the other out"));
    for item in line.items() {
        if let Some(words) = after_word(item, "risking") {
            attempt.risking.replace(new_name(words)?).map_or(Ok(()), |_| Err(twice("risk")))?;
        } else if let Some(name) = after_word(item, "against") {
            attempt
                .against
                .replace(line.find_character(name)?.id)
                .map_or(Ok(()), |_| Err(twice("opponent")))?;
        } else if let Some((what, ally)) = around(item, "from")
            .pop()
            .filter(|_| !matches!(try_find(item, terms(character)), Ok(Some(_))))
        {
            lend(&mut attempt, what, line.find_character(ally)?)?;
        } else {
            // A skill comes before a thing that only starts like it: `climb` is Climbing, not Climbing gear.
            let is_whole = whole(item, &terms(character)).is_some();
            let skill = if is_whole { None } else { try_find(item, own_dice(character))? };
            // Nor does the gear stand in for the skill when the sheet lacks it.
            let is_lacking = !is_whole && !has_skill && sounds_like_a_skill(item, line.view);
            let named = if is_lacking { own_dice(character) } else { terms(character) };
            match skill
                .map_or_else(|| find(item, &format!("skill of {}'s", character.name()), named), Ok)
            {
                Ok(Term::Skill(_)) if std::mem::replace(&mut has_skill, true) => {
                    return Err(twice("skill"));
                }
                Ok(Term::Skill(skill)) => attempt.skill = skill,
                Ok(Term::Hindered) => attempt.hindered = true,
                Ok(Term::Help(item)) => attempt.aid.push(Aid::Help(item)),
                Ok(Term::Battle) => attempt.battle = true,
                Err(ParseError(why)) => {
                    return Err(ParseError(format!("{why}; `unskilled` rolls a d6")));
                }
            }
        }
    }
    Ok(attempt)
}

fn sounds_like_a_skill(typed: &str, view: &View) -> bool {
    let listed = view.cast.iter().flat_map(|it| &xx24::sheet(it).skills).map(|it| &it.name);
    let is_word = ["helped", "battle"].iter().any(|word| fits(typed, word));
    !is_word && listed.chain(&creation::PARTS.skills).any(|skill| fits(typed, skill))
}

/// `climbing from Vex, hindered from Vex` is one die.
fn lend(attempt: &mut Attempt, what: &str, ally: &Character) -> ParseResult<()> {
    let (skill, hindered) =
        match find(what, &format!("skill of {}'s", ally.name()), own_dice(ally))? {
            Term::Skill(skill) => (skill, false),
            _ => (None, true),
        };
    let earlier = attempt.aid.iter_mut().find_map(|aid| match aid {
        Aid::Ally { who, hindered: was, .. } if *who == ally.id && *was != hindered => Some(was),
        _ => None,
    });
    match earlier {
        Some(was_hindered) => *was_hindered = true,
        None => attempt.aid.push(Aid::Ally { who: ally.id, skill, hindered }),
    }
    Ok(())
}

pub(super) fn risk(line: &mut Parser<'_>) -> ParseResult<Request> {
    let faces = line.faces()?;
    act(Action::Risk(attempt(line)?, faces))
}

pub(super) fn amend(line: &mut Parser<'_>) -> ParseResult<Request> {
    let faces = line.faces()?;
    let roller =
        line.view.roll.as_ref().and_then(|roll| line.view.cast.get(roll.sides.first()?.who?));
    let roller =
        roller.ok_or_else(|| ParseError("No roll is open; start one with `risk`".into()))?;
    let added = read_terms(line, roller)?;
    if added.aid.is_empty()
        || added != (Attempt { aid: added.aid.clone(), ..Attempt::new(roller.id) })
    {
        return Err(ParseError(
            "Only help can be added: `helped`, an item, or `SKILL from ALLY`".into(),
        ));
    }
    act(Action::AddDice(added.aid, faces))
}

pub(super) fn place(line: &mut Parser<'_>) -> ParseResult<usize> {
    let dice = line
        .view
        .roll
        .iter()
        .flat_map(|roll| &roll.sides)
        .next()
        .map_or(&[][..], |side| &side.dice);
    common::place_of(line.something()?, dice)
}

pub(super) fn retype(line: &mut Parser<'_>) -> ParseResult<Request> {
    let faces = line.faces()?;
    act(Action::Retype(line.optional(place)?, faces))
}

/// `WHO: ITEM`, where an opponent's defence will do for the item.
pub(super) fn on_item(
    line: &mut Parser<'_>,
    action: impl FnOnce(rules::Id, Name) -> Action,
) -> ParseResult<Request> {
    let character = line.character()?;
    act(action(
        character.id,
        find_fact(line.something()?, character, &["Items", "Defences"], "item")?,
    ))
}

pub(super) fn supply(line: &mut Parser<'_>) -> ParseResult<Request> {
    let faces = line.faces()?;
    on_item(line, |who, name| Action::Supply(who, name, faces))
}

/// `ITEM`, `ITEM (cost N)` or `ITEM, cost N`.
pub(super) fn repair(line: &mut Parser<'_>) -> ParseResult<Request> {
    let mut cost = 0;
    if let Some((at, _)) = parser::unquoted(line.rest).filter(|&(_, c)| c == ',' || c == '(').last()
    {
        let price = after_word(line.rest[at + 1..].trim().trim_end_matches(')'), "cost");
        cost =
            number(price.ok_or_else(|| line.usage("Only a cost can follow the item"))?, "a cost")?;
        line.rest = &line.rest[..at];
    }
    on_item(line, |who, name| Action::Repair { who, name, cost })
}

pub(super) fn hindrance(line: &mut Parser<'_>) -> ParseResult<Request> {
    let who = line.who()?;
    let typed = line.something()?;
    let brief = typed.strip_suffix("(momentary)");
    act(Action::Hindrance {
        who,
        name: new_name(brief.unwrap_or(typed))?,
        momentary: brief.is_some(),
    })
}

pub(super) fn heal(line: &mut Parser<'_>) -> ParseResult<Request> {
    let character = line.character()?;
    act(Action::Erase(
        character.id,
        SheetKey::Hindrance(line.fact(character, "Hindrances", "hindrance")?),
    ))
}

pub(super) fn buy(line: &mut Parser<'_>) -> ParseResult<Request> {
    let who = line.who()?;
    let [item] = line.items()[..] else { return Err(line.usage("Buy one thing at a time")) };
    let (name, tags) = item_with_tags(item)?;
    act(Action::Buy(who, name, tags.unwrap_or_default()))
}

pub(super) fn give(line: &mut Parser<'_>) -> ParseResult<Request> {
    let giver = line.character()?;
    let (what, to) =
        around(line.take(), "to").pop().ok_or_else(|| line.usage("Say what goes to whom"))?;
    let gift = match number(
        parser::unquote(what).trim_end_matches("credits").trim_end_matches("credit"),
        "credits",
    ) {
        Ok(credits) => Gift::Credits(credits),
        Err(_) => Gift::Item(find_fact(what, giver, &["Items"], "item")?),
    };
    act(Action::Give { from: giver.id, to: line.find_character(to)?.id, gift })
}

pub(super) fn improve(line: &mut Parser<'_>) -> ParseResult<Request> {
    let character = line.character()?;
    let known = try_find(line.rest, facts(character, &["Skills"]))?;
    let skill = match known {
        Some(skill) => {
            line.take();
            skill.name
        }
        None => line.unrated_name()?,
    };
    act(Action::Improve(character.id, skill))
}

pub(super) fn upgrade(line: &mut Parser<'_>) -> ParseResult<Request> {
    let ship = line.character()?;
    let (function, upgrade, payer) = match line.items()[..] {
        [function, upgrade] => (function, upgrade, None),
        [function, upgrade, payer] => (function, upgrade, Some(line.find_character(payer)?.id)),
        _ => return Err(line.usage("Name a function and its upgrade")),
    };
    let function = find_fact(function, ship, &["Functions"], "function")?;
    act(Action::Upgrade { ship: ship.id, function, upgrade: new_name(upgrade)?, payer })
}

pub(super) fn job(line: &mut Parser<'_>) -> ParseResult<Request> {
    let faces = line.faces()?;
    act(rules::Action::Job { payer: line.optional(Parser::who)?, faces })
}

/// `NAME: SPECIALTY, ORIGIN`, then any chosen items and invented traits.
pub(super) fn recruit(line: &mut Parser<'_>) -> ParseResult<Request> {
    let name = new_name(line.subject()?)?;
    let items = line.items();
    let [specialty, origin, ref more @ ..] = items[..] else {
        return Err(line.usage("Name a specialty and an origin"));
    };
    let package = |typed, what, all: &'static [creation::Package]| {
        find(typed, what, all.iter().map(|it| (it.name.to_string(), it)).collect())
    };
    let packages = [
        package(specialty, "specialty", &creation::PARTS.specialties)?,
        package(origin, "origin", &creation::PARTS.origins)?,
    ];
    let (mut chosen, mut traits) = (Vec::new(), Vec::new());
    for typed in more {
        let offered =
            packages.iter().flat_map(|it| &it.one_of).map(|it| (it.to_string(), it.clone()));
        match try_find(typed, offered.collect())? {
            Some(item)
                if packages.iter().any(|it| {
                    it.one_of.contains(&item)
                        && chosen.iter().any(|other| it.one_of.contains(other))
                }) =>
            {
                return Err(ParseError(format!(
                    "{item} is a second pick from one choice; leave it out, and `add` it afterwards"
                )));
            }
            Some(item) => chosen.push(item),
            None => traits.push(new_name(typed)?),
        }
    }
    act(rules::Action::Add(vec![creation::recruit(name, packages, &chosen, traits)]))
}
