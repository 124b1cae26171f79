//! Parsing what is written on and taken off sheets, in either game.

use super::{
    ParseError, ParseResult, Request, act, common,
    names::{Named, excerpt, find, try_find_ranked},
    parser::{
        self, Parser, bracketed, facts, find_fact, first_word, keyword, new_name, number,
        trailing_die,
    },
};
use crate::{
    rules::{
        Action, Character, Die, Name, Role, Text,
        firefly::{self, Cost, DieChange, Duration, Effect, Growth, TraitKind, Trigger},
        xx24::{self, Tags},
    },
    view::{View, sheet::Part},
};

pub(super) fn remove(line: &mut Parser<'_>) -> ParseResult<Request> {
    // With nothing after it, the name may be a clock's or a scene trait's just as well.
    let characters = line.characters().into_iter().map(|(name, _)| (name, None)).collect();
    let things = common::things(line.view).into_iter().map(|(name, id)| (name, Some(id))).collect();
    if parser::split_once(line.rest, ':').is_none()
        && let Some(Some(id)) = try_find_ranked(line.rest, [characters, things])?
    {
        line.take();
        return act(Action::Clear(id));
    }
    let character = line.character()?;
    match line.optional(|line| part(line.take(), character))? {
        None => act(Action::Remove(character.id)),
        Some(Part::Firefly(part)) => act(firefly::Action::Erase(character.id, part)),
        Some(Part::Xx24(part)) => act(xx24::Action::Erase(character.id, part)),
    }
}

pub(super) fn relabel(line: &mut Parser<'_>) -> ParseResult<Request> {
    let character = line.character()?;
    let (old, new) = parser::split_once(line.take(), ',')
        .ok_or_else(|| line.usage("Give the old name and the new"))?;
    match part(old, character)? {
        Part::Firefly(part) => act(firefly::Action::Relabel(character.id, part, new_name(new)?)),
        Part::Xx24(part) => act(xx24::Action::Relabel(character.id, part, new_name(new)?)),
    }
}

fn part(typed: &str, character: &Character) -> ParseResult<Part> {
    Ok(find(typed, &format!("part of {}'s sheet", character.name()), facts(character, &[]))?.part)
}

/// Splits a kind off the front of an item, unless the word is all the name that there is.
fn kind_of<'t, K: Copy>(item: &'t str, kinds: &[(&str, K)]) -> ParseResult<(Option<K>, &'t str)> {
    let (word, rest) = first_word(item);
    let kind =
        kinds.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, kind)| kind);
    Ok(if kind.is_some() && !trailing_die(rest)?.0.is_empty() {
        (kind, rest)
    } else {
        (None, item)
    })
}

fn all_items<T>(
    line: &mut Parser<'_>,
    read: impl Fn(&str) -> ParseResult<T>,
) -> ParseResult<Vec<T>> {
    let items = line.items();
    if items.is_empty() {
        Err(line.usage("Say what to add"))
    } else {
        items.into_iter().map(read).collect()
    }
}

pub(super) fn add_firefly(line: &mut Parser<'_>) -> ParseResult<Request> {
    #[derive(Clone, Copy)]
    enum What {
        Trait(TraitKind),
        Asset,
        Episode,
    }
    let character = line.character()?;
    let kinds = TraitKind::ALL.map(|kind| (kind.word(), What::Trait(kind)));
    let kinds = [
        &kinds[..],
        &[
            ("speciality", What::Trait(TraitKind::Specialty)),
            ("asset", What::Asset),
            ("episode", What::Episode),
        ],
    ]
    .concat();
    let entries = all_items(line, |item| {
        if kind_of(item, &[("item", ())])?.0.is_some() {
            return Err(ParseError(
                "Gear is a `signature` or an `asset` in this game; say which".into(),
            ));
        }
        let (what, mut item) = kind_of(item, &kinds)?;
        if matches!(what, Some(What::Trait(TraitKind::Signature))) {
            item = kind_of(item, &[("asset", ())])?.1;
        }
        let (rest, last_die) = trailing_die(item)?;
        let (name, skills, after) = bracketed(rest)?;
        let (name, die) = match (after, last_die) {
            ("", None) => trailing_die(name)?,
            ("", die) => (name, die),
            (extra, _) => {
                return Err(ParseError(format!(
                    "Did not expect \"{}\"; put a comma between traits",
                    excerpt(extra)
                )));
            }
        };
        let skills = skills
            .unwrap_or_default()
            .into_iter()
            .map(new_name)
            .collect::<ParseResult<Vec<Name>>>()?;
        let is_own = character.role() == Role::Extra
            && (name.is_empty() || character.name().is(&parser::unquote(name)));
        let kind = match (what, die) {
            (None, Some(die)) if is_own => return Ok(firefly::Addition::OwnDie(die)),
            (Some(What::Trait(kind)), _) => Some(kind),
            (None, _) => None,
            (Some(What::Asset), _) if skills.is_empty() => {
                return Ok(firefly::Addition::Asset(new_name(name)?, die.unwrap_or(Die::D6)));
            }
            (Some(What::Asset), _) => {
                return Err(ParseError(
                    "An asset has no skill; quote a name that has brackets".into(),
                ));
            }
            (Some(What::Episode), _) => return Ok(firefly::Addition::Episode(new_name(item)?)),
        };
        let name = new_name(name)?;
        let kind_now = kind.or(firefly::sheet(character).find(&name).map(|it| it.kind));
        if !skills.is_empty()
            && !matches!(kind_now, Some(TraitKind::Specialty | TraitKind::Distinction))
        {
            return Err(ParseError(
                "Only a specialty or a distinction names skills in brackets: `specialty Rifles (Shoot)`".into(),
            ));
        }
        Ok(firefly::Addition::Trait { kind, name, die, skills })
    })?;
    act(firefly::Action::Write(character.id, entries))
}

pub(super) fn add_xx24(line: &mut Parser<'_>) -> ParseResult<Request> {
    use xx24::Addition;
    type Read = fn(&str) -> ParseResult<Addition>;
    let skill: Read = |item| {
        trailing_die(item)
            .and_then(|(name, die)| Ok(Addition::Skill(new_name(name)?, die.unwrap_or(Die::D8))))
    };
    let (behaviour, defence): (Read, Read) = (
        |item| Ok(Addition::Behaviour(Text::new(&parser::unquote(item))?)),
        |item| Ok(Addition::Defence(new_name(item)?)),
    );
    let kinds: [(&str, Read); 10] = [
        ("skill", skill),
        ("item", |item| item_with_tags(item).map(|(name, tags)| Addition::Item(name, tags))),
        ("trait", |item| Ok(Addition::Trait(new_name(item)?))),
        ("behaviour", behaviour),
        ("behavior", behaviour),
        ("quirk", |item| Ok(Addition::Quirk(Text::new(&parser::unquote(item))?))),
        ("defence", defence),
        ("defense", defence),
        ("risk", |item| Ok(Addition::Risk(new_name(item)?))),
        ("function", |item| Ok(Addition::Function(new_name(item)?))),
    ];
    let who = line.who()?;
    let unrated = ["item", "trait", "attribute", "specialty", "distinction", "signature"]
        .map(|word| (word, ()));
    let entries = all_items(line, |item| match kind_of(item, &kinds)? {
        (Some(read), rest) if !matches!(trailing_die(rest), Ok((_, Some(_)))) => read(rest),
        _ if kind_of(item, &unrated)?.0.is_some() => Err(ParseError(
            "A sheet here has a `skill` with a die, and an `item` or a `trait` without; say which"
                .into(),
        )),
        // With a die it is a skill, even one called "Risk Assessment".
        (Some(_), _) => skill(parser::after_word(item, "skill").unwrap_or(item)),
        (None, item) if parser::split_once(item, '(').is_some() => {
            Err(ParseError("Tags belong to an item: `item Vest (breaks 1)`".into()))
        }
        (None, item) => skill(item),
    })?;
    act(xx24::Action::Write(who, entries))
}

pub(super) fn item_with_tags(item: &str) -> ParseResult<(Name, Option<Tags>)> {
    let (name, words, after) = bracketed(item)?;
    if !after.is_empty() {
        return Err(ParseError(format!(
            "Did not expect \"{}\" after the tags; put a comma between items",
            excerpt(after)
        )));
    }
    let mut tags = Tags::default();
    for word in words.iter().flatten() {
        let word = parser::unquote(word).to_lowercase();
        match first_word(&word) {
            ("cost", cost) => tags.cost = Some(number(cost, "a cost")?),
            ("breaks" | "break", count) => {
                tags.breaks = Some(parser::count(count, "the breaks", u8::MAX)?)
            }
            ("bulky", "") => tags.bulky = true,
            ("superior", "") => tags.superior = true,
            ("supply", "") => tags.supply = true,
            ("free" | "trivial", "") => tags.cost = Some(0),
            _ => {
                return Err(ParseError(format!(
                    "\"{}\" is no tag; say cost N, bulky, superior, breaks N or supply",
                    excerpt(&word)
                )));
            }
        }
    }
    Ok((new_name(name)?, words.map(|_| tags)))
}

/// The skills that anyone at this table has or could roll: the standard ones, and the table's own.
pub(super) fn firefly_skills(view: &View) -> Vec<Name> {
    let mut skills: Vec<Name> = firefly::SKILLS.into_iter().map(Name::fixed).collect();
    let whole_sheets =
        view.cast.iter().filter(|it| matches!(it.role(), Role::Player | Role::Major));
    for listed in whole_sheets.flat_map(|it| firefly::sheet(it).of_kind(TraitKind::Skill)) {
        if !skills.iter().any(|known| known.is(&listed.name)) {
            skills.push(listed.name.clone());
        }
    }
    skills
}

/// A character's traits, and for a whole sheet the skills that it does not list.
pub fn rollable(view: &View, character: &Character) -> Named<Name> {
    let sheet = firefly::sheet(character);
    let mut names: Vec<Name> = sheet.traits.iter().map(|it| it.name.clone()).collect();
    if matches!(character.role(), Role::Player | Role::Major) {
        names.extend(firefly_skills(view).into_iter().filter(|skill| sheet.find(skill).is_none()));
    }
    // Players cannot read a GM character's sheet, but everyone knows what attributes are called.
    if view.is_public() && character.role() == Role::Major {
        names.extend(firefly::ATTRIBUTES.map(Name::fixed));
    }
    names.into_iter().map(|name| (name.to_string(), name)).collect()
}

pub(super) fn find_trait(typed: &str, view: &View, character: &Character) -> ParseResult<Name> {
    find(typed, &format!("trait of {}'s", character.name()), rollable(view, character))
}

/// `NAME (TAG, …) TEXT`, or `NAME: TEXT`.
pub(super) fn define(line: &mut Parser<'_>) -> ParseResult<Request> {
    let character = line.character()?;
    let body = line.something()?;
    let (name, tags, text) = match parser::split_once(body, ':')
        .filter(|(name, _)| parser::split_once(name, '(').is_none())
    {
        Some((name, text)) => (name, None, text),
        None => bracketed(body)?,
    };
    let text = Some(text.trim_start_matches(':').trim())
        .filter(|text| !text.is_empty())
        .map(Text::new)
        .transpose()?;
    let mut trigger = Trigger { text, ..Trigger::new(new_name(name)?) };
    for tag in tags.unwrap_or_default() {
        let (word, rest) = first_word(tag);
        let own = || find_trait(rest, line.view, character);
        match (word.to_lowercase().as_str(), rest.to_lowercase().as_str()) {
            ("on", _) => {
                trigger.on = Some(find_fact(
                    rest,
                    character,
                    &["Distinctions", "Signature assets", "Traits"],
                    "distinction or signature asset",
                )?)
            }
            ("cost", _) => trigger.costs.push(Cost::Points(number::<u8>(rest, "a cost")?.into())),
            ("take", _) => trigger.costs.push(Cost::Complication(new_name(rest)?)),
            ("weaken", _) => trigger.costs.push(Cost::StepBack(own()?)),
            ("up", _) => trigger.effects.push(Effect::Boost(DieChange::Up, own()?)),
            ("back", _) => trigger.effects.push(Effect::Boost(DieChange::Back, own()?)),
            ("double", _) => trigger.effects.push(Effect::Boost(DieChange::Double, own()?)),
            ("reroll", "die") => trigger.effects.push(Effect::RerollDie),
            ("reroll", "pool") => trigger.effects.push(Effect::RerollPool),
            ("gain", "point") => trigger.effects.push(Effect::GainPoint),
            ("hero", die) => trigger.effects.push(Effect::GainHero(
                parser::parse_die(die)?.ok_or_else(|| parser::no_such_die(die))?,
            )),
            ("asset", _) => {
                let (name, die) = trailing_die(rest)?;
                trigger.effects.push(Effect::Asset(new_name(name)?, die.unwrap_or(Die::D6)));
            }
            ("ease", "") => trigger.effects.push(Effect::Ease),
            ("lasts", _) => {
                trigger.lasts = keyword(
                    rest,
                    "span",
                    &[
                        ("roll", Duration::Roll),
                        ("scene", Duration::Scene),
                        ("episode", Duration::Episode),
                    ],
                )?
            }
            ("locked", "") => trigger.locked = true,
            _ => {
                let tags = "on, cost, take, weaken, up, back, double, reroll die, reroll pool, gain point, hero, asset, ease, lasts, locked";
                return Err(ParseError(format!("\"{}\" is no tag; they are {tags}", excerpt(tag))));
            }
        }
    }
    act(firefly::Action::Define(character.id, trigger))
}

pub(super) fn lock(line: &mut Parser<'_>, locked: bool) -> ParseResult<Request> {
    let character = line.character()?;
    act(firefly::Action::Lock {
        who: character.id,
        trigger: line.fact(character, "Triggers", "trigger")?,
        locked,
    })
}

pub(super) fn highlight(line: &mut Parser<'_>) -> ParseResult<Request> {
    let character = line.character()?;
    let [distinction, skill] = line.items()[..] else {
        return Err(line.usage("Name a distinction and a skill"));
    };
    let distinction = find_fact(distinction, character, &["Distinctions"], "distinction")?;
    act(firefly::Action::Highlight {
        who: character.id,
        distinction,
        skill: find_trait(skill, line.view, character)?,
    })
}

pub(super) fn train(line: &mut Parser<'_>) -> ParseResult<Request> {
    let character = line.character()?;
    let body = line.something()?;
    let (kind, rest) = first_word(body);
    let fact = |typed, sections: &[&str]| find_fact(typed, character, sections, kind);
    let growth = match (kind.to_lowercase().as_str(), &parser::items(rest)[..]) {
        ("specialty", [item]) => {
            let (name, skills, after) = bracketed(item)?;
            let skill = match (skills.as_deref().unwrap_or_default(), after) {
                ([], "") => None,
                ([skill], "") => Some(find_trait(skill, line.view, character)?),
                _ => {
                    return Err(ParseError(
                        "A specialty has one skill, and is d6: `specialty Rifles (Shoot)`".into(),
                    ));
                }
            };
            Growth::Specialty { name: new_name(name)?, skill }
        }
        ("signature", [name]) => Growth::Signature(fact(name, &["Signature assets", "Assets"])?),
        ("distinction", [old, new]) => {
            Growth::Distinction { old: fact(old, &["Distinctions"])?, new: new_name(new)? }
        }
        ("trigger", [name]) => Growth::Trigger(fact(name, &["Triggers"])?),
        ("attribute", [up, back]) => {
            Growth::Attribute { up: fact(up, &["Attributes"])?, back: fact(back, &["Attributes"])? }
        }
        ("skill", [name]) => Growth::Skill(find_trait(name, line.view, character)?),
        _ => {
            let ways = "skill NAME; specialty NAME; signature NAME; trigger NAME; distinction OLD, NEW; attribute UP, BACK";
            return Err(ParseError(format!("Say what to train: {ways}")));
        }
    };
    act(firefly::Action::Grow(character.id, growth))
}
