//! Parsing Firefly's commands for play.

use super::{
    ParseError, ParseResult, Request, act, common,
    names::{find, try_find, whole},
    parser::{self, Parser, facts, find_fact, keyword, last_word, new_name, number, trailing_die},
    pool::{find_trigger, pool, real},
    sheets::rollable,
};
use crate::{
    rules::{
        self, Character, Die, Draft, Id, Role, RuleSet, Stats, Step,
        firefly::{Action, DIFFICULTIES, DiceInput, Effect, Pool, SheetKey, Who},
        limits,
    },
    view::{DieView, View},
};

/// `NAME DIE [xN]`, or `NAME xN DIE`.
pub(super) fn extras(text: &str) -> ParseResult<Vec<Draft>> {
    let (text, last_die) = trailing_die(text)?;
    let (rest, word) = last_word(text);
    let count = word
        .strip_prefix(['x', 'X', '×'])
        .filter(|it| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_digit()));
    let (text, count): (_, usize) =
        count.map_or(Ok((text, 1)), |count| number(count, "a mob").map(|count| (rest, count)))?;
    if !(1..=limits::MOB).contains(&count) {
        return Err(ParseError(format!("A mob is 1 to {} extras; stay within that", limits::MOB)));
    }
    let (name, Some(die)) =
        last_die.map_or_else(|| trailing_die(text), |die| Ok((text, Some(die))))?
    else {
        return Err(ParseError("An extra needs its die, as in `extra Thug d6 x3`".into()));
    };
    let mut draft = Draft::new(new_name(name)?, Role::Extra, RuleSet::Firefly);
    if let Stats::Firefly { sheet, .. } = &mut draft.stats {
        sheet.die = Some(die);
    }
    Ok(vec![draft; count])
}

pub(super) fn scene_trait(line: &mut Parser<'_>) -> ParseResult<Request> {
    let (name, Some(die)) = trailing_die(line.take())? else {
        return Err(line.usage("A scene trait needs a die"));
    };
    act(Action::SceneTrait { name: new_name(name)?, die, secret: line.secret })
}

pub(super) fn roll(
    line: &mut Parser<'_>,
    action: fn(Pool, DiceInput) -> Action,
) -> ParseResult<Request> {
    let real = real(line)?;
    act(action(pool(line)?, real))
}

pub(super) fn keep(line: &mut Parser<'_>) -> ParseResult<Request> {
    let face = line.faces()?;
    act(Action::Keep(line.side()?, face))
}

pub(super) fn hero(line: &mut Parser<'_>) -> ParseResult<Request> {
    let face = line.faces()?;
    act(Action::Hero(line.side()?, line.die()?, face))
}

pub(super) fn opportunity(line: &mut Parser<'_>) -> ParseResult<Request> {
    let character = line.character()?;
    act(Action::Opportunity {
        who: character.id,
        complication: line.fact(character, "Complications", "complication")?,
    })
}

pub(super) fn recover(line: &mut Parser<'_>) -> ParseResult<Request> {
    let real = real(line)?;
    let character = line.character()?;
    let mut items = line.items().into_iter();
    let complication =
        find_fact(items.next().unwrap_or_default(), character, &["Complications"], "complication")?;
    let (mut difficulty, mut again) = (None, false);
    for item in items {
        match parser::parse_die(item)? {
            _ if item.eq_ignore_ascii_case("again") => again = true,
            _ if difficulty.is_some() => return Err(line.usage("Name one difficulty")),
            Some(die) => difficulty = Some(die),
            None => difficulty = Some(keyword(item, "difficulty", &DIFFICULTIES)?),
        }
    }
    act(Action::Recover {
        who: character.id,
        complication,
        difficulty: difficulty.unwrap_or(Die::D6),
        again,
        real,
    })
}

pub(super) fn amend(line: &mut Parser<'_>) -> ParseResult<Request> {
    let faces = line.faces()?;
    match pool(line)? {
        pool if pool.triggers.is_empty() => act(Action::AddDice(pool, faces)),
        _ => Err(ParseError("The dice are down; use the trigger with `trigger`".into())),
    }
}

pub(super) fn drop_die(line: &mut Parser<'_>) -> ParseResult<Request> {
    let who = line.side()?;
    act(Action::DropDie(who, common::place_of(line.something()?, dice_of(line.view, who))?))
}

pub(super) fn retype(line: &mut Parser<'_>) -> ParseResult<Request> {
    let real = real(line)?;
    let who = line.side()?;
    act(Action::Retype(
        who,
        line.optional(|line| common::place_of(line.take(), dice_of(line.view, who)))?,
        real,
    ))
}

/// The dice that `who` has in the open roll.
pub(super) fn dice_of(view: &View, who: Who) -> &[DieView] {
    let sides = || view.roll.iter().flat_map(|roll| &roll.sides);
    let is_gms =
        |side: &&crate::view::SideView| !side.who.is_some_and(|it| view.cast.is_player(it));
    let side = sides()
        .find(|side| side.who == who)
        .or_else(|| sides().find(is_gms).filter(|_| who.is_none()));
    side.map_or(&[], |side| &side.dice)
}

pub(super) fn complication(line: &mut Parser<'_>) -> ParseResult<Request> {
    let who = line.who()?;
    let (name, die) = trailing_die(line.something()?)?;
    act(Action::Complication { who, name: new_name(name)?, die: die.unwrap_or(Die::D6) })
}

/// A complication if one fits, else an asset or a trait.
pub(super) fn step(line: &mut Parser<'_>) -> ParseResult<Request> {
    let character = line.character()?;
    let (typed, word) = last_word(line.something()?);
    let step = match word.to_lowercase().as_str() {
        "up" => Step::Up,
        "back" | "down" => Step::Back,
        _ => return Err(line.usage("End with `up` or `back`")),
    };
    let named = |section, part: fn(rules::Name) -> SheetKey| {
        facts(character, &[section]).into_iter().map(move |(name, it)| (name, part(it.name)))
    };
    let traits = rollable(line.view, character)
        .into_iter()
        .map(|(text, name)| (text, SheetKey::Trait(name)));
    let all: Vec<_> = named("Complications", SheetKey::Complication)
        .chain(named("Assets", SheetKey::Asset))
        .chain(traits)
        .collect();
    let is_whole = whole(typed, &all).is_some();
    let part = match try_find(
        typed,
        named("Complications", SheetKey::Complication).filter(|_| !is_whole).collect(),
    )? {
        Some(complication) => complication,
        None => find(typed, &format!("die of {}'s", character.name()), all)?,
    };
    act(Action::Step { who: character.id, part, step })
}

pub(super) fn extend(line: &mut Parser<'_>) -> ParseResult<Request> {
    let character = line.character()?;
    act(Action::Extend { who: character.id, name: line.fact(character, "Assets", "asset")? })
}

/// `NAME[, DIE TO REROLL][, COMPLICATION TO STEP BACK]`.
pub(super) fn trigger(line: &mut Parser<'_>) -> ParseResult<Request> {
    let real = real(line)?;
    let character: &Character = line.character()?;
    let mut items = line.items().into_iter();
    let (owner, trigger) = find_trigger(items.next().unwrap_or_default(), line.view, character)?;
    let name = trigger.name.clone();
    let mut choice = |effect| trigger.effects.contains(&effect).then(|| items.next()).flatten();
    let die = choice(Effect::RerollDie)
        .map(|typed| common::place_of(typed, dice_of(line.view, Some(character.id))))
        .transpose()?;
    let ease = choice(Effect::Ease)
        .map(|typed| find_fact(typed, owner, &["Complications"], "complication"))
        .transpose()?;
    if items.next().is_some() || (real != DiceInput::Program && !trigger.rerolls()) {
        return Err(ParseError(format!("{name} asks for no such choice; name the trigger alone")));
    }
    act(Action::Trigger { who: character.id, name, die, ease, real })
}

pub(super) fn fight(line: &mut Parser<'_>) -> ParseResult<Request> {
    if line.rest.trim().eq_ignore_ascii_case("end") {
        line.take();
        return act(Action::EndFight);
    }
    act(Action::Fight(members(line)?))
}

pub(super) fn join(line: &mut Parser<'_>) -> ParseResult<Request> {
    match members(line)? {
        members if members.is_empty() => Err(line.usage("Say who joins")),
        members => act(Action::Join(members)),
    }
}

fn members(line: &mut Parser<'_>) -> ParseResult<Vec<Id>> {
    line.items()
        .into_iter()
        .map(|typed| Ok(line.find_character(typed.trim_end_matches(':'))?.id))
        .collect()
}

pub(super) fn callback(line: &mut Parser<'_>) -> ParseResult<Request> {
    let character = line.character()?;
    act(Action::Callback {
        who: character.id,
        episode: line.fact(character, "Episode guide", "earlier episode")?,
    })
}
