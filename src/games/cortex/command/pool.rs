//! Reading a pool, and real dice.

use std::collections::HashSet;

use super::{answers::read_answers, parts::member};
use crate::{
    campaign::view::View,
    command::{
        ParseError, ParseResult,
        names::{Named, find, fits, none_fits, try_find},
        parser::{
            self, Parser, after_word, around, is_gm, last_word, number, parse_dice, parse_die,
        },
    },
    games::cortex::{
        self, Call, DiceInput, DieChange, DieSource, Pool, PoolItem, TraitSet, Trigger, TriggerUse,
    },
    table::{Character, Die, Name, Role, Who, excerpt, fold, lexer, parse_faces},
};

/// More words of change than any die could take.
const MOST_CHANGES: usize = 8;

/// `WHO:`, if it is there. A character's name alone is WHO too.
pub(super) fn read_roller(line: &mut Parser<'_>) -> ParseResult<Who> {
    if parser::split_once(line.rest, ':').is_some() {
        line.side()
    } else {
        Ok(roller_alone(line)?.map(|it| it.id))
    }
}

pub(super) fn read_pool(line: &mut Parser<'_>) -> ParseResult<Pool> {
    let roller = line.owner().ok();
    let mut pool = Pool { who: roller.map(|it| it.id), ..Pool::default() };
    let items = line.items();
    if items.len() > 2 * crate::table::limits::POOL {
        return Err(ParseError(format!(
            "A pool has at most {} dice; name fewer",
            crate::table::limits::POOL
        )));
    }
    for item in items {
        // A trait may be called "Using the Terrain".
        let is_die = || offers(line.view, roller).iter().any(|(name, _)| fits(item, name));
        match (after_word(item, "using").filter(|rest| !rest.is_empty() && !is_die()), roller) {
            (Some(typed), Some(roller)) => pool.triggers.push(read_use(typed, roller, line)?),
            _ => pool.picks.extend(picks(item, line, roller, 0)?),
        }
    }
    Ok(pool)
}

/// `TRIGGER (ANSWER, …) from HELPER`, of which only the first is needed.
fn read_use<'a>(
    typed: &'a str,
    roller: &Character,
    line: &mut Parser<'a>,
) -> ParseResult<TriggerUse> {
    let usage = |typed, user: &Character, view| {
        find_trigger(typed, view, user).map(|(_, it)| TriggerUse::new(user.id, it.name.clone()))
    };
    if let Ok(whole) = usage(typed, roller, line.view) {
        return read_answers(whole, Vec::new(), line);
    }
    let lent = around(typed, "from").into_iter().rev();
    let mut lent =
        lent.filter_map(|(what, helper)| Some((what, line.find_character(helper).ok()?)));
    let (typed, user) = lent.next().map_or((typed, roller), |(what, it)| {
        (what, if it.role().is_ship() { roller } else { it })
    });
    let (name, answers, _) = parser::bracketed(typed)?;
    read_answers(usage(name, user, line.view)?, answers.unwrap_or_default(), line)
}

/// One of the user's triggers or their ship's, with its owner.
pub(super) fn find_trigger<'a>(
    typed: &str,
    view: &'a View,
    user: &'a Character,
) -> ParseResult<(&'a Character, &'a Trigger)> {
    let named = cortex::triggers(user, &view.cast)
        .filter_map(|(owner, it)| Some((it.name.to_string(), (view.cast.get(owner)?, it))));
    find(typed, &format!("trigger of {}'s", user.name()), named.collect())
}

/// Takes the line if all of it names one character, rather than one of the GM's dice.
fn roller_alone<'a>(line: &mut Parser<'a>) -> ParseResult<Option<&'a Character>> {
    let [typed] = parser::items(line.rest)[..] else { return Ok(None) };
    let mut named: Named<Option<&Character>> =
        line.characters().into_iter().map(|(name, it)| (name, Some(it))).collect();
    named.extend(offers(line.view, None).into_iter().map(|(name, _)| (name, None)));
    let is_dice = parse_dice(typed)?.is_some();
    let roller = if is_gm(typed) || is_dice { None } else { try_find(typed, named)?.flatten() };
    if roller.is_some() || is_gm(typed) {
        line.take();
    }
    Ok(roller)
}

/// What `roller` can name with no `from`.
pub(super) fn offers(view: &View, roller: Option<&Character>) -> Named<DieSource> {
    let mut offers = roller.map(|roller| owned(view, roller)).unwrap_or_default();
    offers
        .extend(view.scene_traits.iter().map(|it| (it.name.to_string(), DieSource::Scene(it.id))));
    let pools = view.position().table.pools.iter().filter(|it| !it.dice.is_empty());
    offers.extend(pools.map(|it| (it.name.to_string(), DieSource::Pool(it.id))));
    let difficulties = view.rulebook().difficulties();
    offers.extend(difficulties.map(|(name, die)| (name.to_string(), DieSource::Difficulty(die))));
    let extras = view
        .cast
        .iter()
        .filter(|it| it.role() == Role::Extra && Some(it.id) != roller.map(|roller| roller.id));
    offers.extend(extras.map(|it| (it.name().to_string(), DieSource::Extra(it.id))));
    offers
}

/// Every die that is this character's.
pub fn owned(view: &View, owner: &Character) -> Named<DieSource> {
    let Ok(cortex::Member { standing, .. }) = owner.cortex() else { return Vec::new() };
    let who = owner.id;
    let mut owned: Named<DieSource> = rollable(view, owner)
        .into_iter()
        .map(|(text, name)| (text, DieSource::Trait(who, name)))
        .collect();
    owned.extend(
        standing
            .assets
            .iter()
            .map(|it| (it.name.to_string(), DieSource::Asset(who, it.name.clone()))),
    );
    owned.extend(
        standing
            .complications
            .iter()
            .map(|it| (it.name.to_string(), DieSource::Complication(who, it.name.clone()))),
    );
    owned.extend(
        (owner.role() == Role::Extra).then(|| (owner.name().to_string(), DieSource::Extra(who))),
    );
    owned
}

/// `d8` or `2d6`, if that is what the text is.
pub fn bare_dice(text: &str) -> ParseResult<Option<Vec<PoolItem>>> {
    let item = |sides| match Die::with_sides(sides) {
        Some(die) => Ok(DieSource::Bare(die).into()),
        None => Err(parser::no_such_die(&format!("d{sides}"))),
    };
    parse_dice(text)?.map(|dice| dice.into_iter().map(item).collect()).transpose()
}

/// One item. The whole text is tried as a name first, so that `Watch Your Back` is not `Watch Your`
/// stepped back.
fn picks(
    item: &str,
    line: &Parser<'_>,
    roller: Option<&Character>,
    depth: usize,
) -> ParseResult<Vec<PoolItem>> {
    if let Some(dice) = bare_dice(item)? {
        return Ok(dice);
    }
    if let Some(source) = try_find(item, offers(line.view, roller))? {
        return Ok(vec![source.into()]);
    }
    let mut error = None;
    // The log writes a lent die as "Wren's Engines".
    let possessive = item.split_once("'s ").or_else(|| item.split_once("’s "));
    let possessive = possessive.filter(|(owner, _)| line.find_character(owner).is_ok());
    for (what, owner) in
        around(item, "from").into_iter().chain(possessive.map(|(owner, what)| (what, owner)))
    {
        let lent = line.find_character(owner).and_then(|owner| {
            let what_of = format!("die of {}'s", owner.name());
            changed(what, line.view, 0, &|typed| {
                Ok(vec![find(typed, &what_of, owned(line.view, owner))?.into()])
            })
        });
        match lent {
            Ok(picks) => return Ok(picks),
            Err(why) => error = Some(why),
        }
    }
    match change_of(item)?.filter(|_| depth < MOST_CHANGES) {
        Some((rest, word)) => word.apply(picks(rest, line, roller, depth + 1)?, line.view),
        None => Err(error.unwrap_or_else(|| no_such_item(item, line, roller))),
    }
}

/// Says so when the item is an attribute left blank, someone else's complication, or a roller who
/// lacks a colon.
fn no_such_item(item: &str, line: &Parser<'_>, roller: Option<&Character>) -> ParseError {
    let ails = |character: &&Character| {
        member(character)
            .is_ok_and(|bearer| bearer.standing.complications.iter().any(|it| fits(item, &it.name)))
    };
    let needed = line.view.rulebook().sets.iter().filter(|set| set.untrained.is_none());
    let attribute = needed.flat_map(|set| &set.traits).find(|name| name.is(item));
    if let Some((roller, attribute)) = roller.zip(attribute) {
        return ParseError(format!(
            "{} has no {attribute} yet; `add` writes it on the sheet, or name a bare die",
            roller.name()
        ));
    }
    match line.view.cast.iter().find(ails) {
        Some(bearer) => ParseError(format!(
            "That complication is {0}'s; say `{1} from {0}`",
            bearer.name(),
            excerpt(item)
        )),
        None if roller.is_none() && line.find_character(parser::first_word(item).0).is_ok() => {
            line.usage("A colon goes after the name")
        }
        None => {
            let what = format!("die of {}'s", roller.map_or("the GM", |it| it.name()));
            none_fits(item, &what, &offers(line.view, roller))
        }
    }
}

/// What `read` makes of the text, or of it without the words of change at its end.
fn changed(
    text: &str,
    view: &View,
    depth: usize,
    read: &dyn Fn(&str) -> ParseResult<Vec<PoolItem>>,
) -> ParseResult<Vec<PoolItem>> {
    read(text).or_else(|error| match change_of(text)?.filter(|_| depth < MOST_CHANGES) {
        Some((rest, word)) => word.apply(changed(rest, view, depth + 1, read)?, view),
        None => Err(error),
    })
}

/// A word after an item's name.
#[derive(Clone, Copy)]
pub enum Suffix {
    DieChange(DieChange),
    Die(Die),
}

fn change_of(item: &str) -> ParseResult<Option<(&str, Suffix)>> {
    let (rest, word) = last_word(item);
    let suffix = if rest.is_empty() { None } else { Suffix::of(word)? };
    Ok(suffix.map(|suffix| (rest, suffix)))
}

impl Suffix {
    pub fn of(word: &str) -> ParseResult<Option<Self>> {
        match DieChange::ALL.into_iter().find(|it| it.word().eq_ignore_ascii_case(word)) {
            Some(change) => Ok(Some(Self::DieChange(change))),
            None => Ok(parse_die(word)?.map(Self::Die)),
        }
    }

    /// A d4 takes a distinction at d4. Any other die may only repeat what the sheet says.
    pub fn apply_to(self, pick: &mut PoolItem, view: &View) -> ParseResult<()> {
        match self {
            Self::DieChange(change) => pick.changes.push(change),
            Self::Die(Die::D4) => pick.at_d4 = true,
            Self::Die(die) => {
                let dice = Pool::default().dice_of(pick, view.position());
                if dice.unwrap_or_default().first().is_none_or(|it| it.die != die) {
                    return Err(ParseError(format!(
                        "That is no {die}, and rolls its own die; drop the {die}, or say `up` or \
                         `back`"
                    )));
                }
            }
        }
        Ok(())
    }

    fn apply(self, mut picks: Vec<PoolItem>, view: &View) -> ParseResult<Vec<PoolItem>> {
        picks.iter_mut().try_for_each(|pick| self.apply_to(pick, view))?;
        Ok(picks)
    }
}

/// `5 4 2`, or `total 13, jinxes 1, highest d8`, or as a player says it: `13, one jinx`.
pub fn parse_real(text: &str) -> Result<DiceInput, ParseError> {
    let lower = text.to_lowercase();
    let words: Vec<&str> = lexer::words(&lower).collect();
    if !words.iter().any(|word| word.starts_with(char::is_alphabetic)) {
        return parse_faces(text).map(DiceInput::Faces);
    }
    let usage =
        || ParseError("Real dice go `= 5 4 2`, or `= total 13, jinxes 1, highest d8`".into());
    let (mut total, mut jinxes, mut highest, mut effect) = (None, None, None, None);
    let (lone, pairs) = words.split_at(words.len() % 2);
    for pair in
        lone.iter().map(|&count| ["total", count]).chain(pairs.as_chunks().0.iter().copied())
    {
        match pair {
            ["total", count] if total.is_none() => {
                total = Some(number(count, "a total").map_err(|_| usage())?)
            }
            ["jinxes" | "jinx" | "hitches" | "hitch", count]
            | [count, "jinxes" | "jinx" | "hitches" | "hitch"]
                if jinxes.is_none() =>
            {
                let spelled = ["no", "one", "two", "three"].iter().position(|&word| word == count);
                jinxes = Some(spelled.map_or_else(|| number(count, "the jinxes"), Ok)?);
            }
            ["highest", die] if highest.is_none() => {
                highest = Some(parse_die(die)?.ok_or_else(|| parser::no_such_die(die))?)
            }
            ["effect", die] if effect.is_none() => {
                effect = Some(parse_die(die)?.ok_or_else(|| parser::no_such_die(die))?)
            }
            _ => return Err(usage()),
        }
    }
    Ok(DiceInput::Called(Call {
        total: total.ok_or_else(usage)?,
        jinxes: jinxes.unwrap_or(0),
        highest,
        kept: Vec::new(),
        effects: effect.into_iter().collect(),
    }))
}

pub(crate) fn roll_words(view: &View, character: Option<&Character>, is_lent: bool) -> Vec<String> {
    let named = match character {
        Some(lender) if is_lent => owned(view, lender),
        roller => offers(view, roller),
    };
    named.into_iter().map(|(name, _)| name).collect()
}

/// The traits of a set that anyone could roll: those that it lists and, if it is open, the players'
/// own. One that only a GM character has is a secret of that sheet.
pub(super) fn common_traits(view: &View, set: &TraitSet) -> Vec<Name> {
    let mut names = set.traits.clone();
    let players = cortex::members(&view.cast).filter(|it| set.open && it.is_player());
    let mut known: HashSet<String> = names.iter().map(|it| fold(it)).collect();
    let written = players.flat_map(|it| it.sheet.in_set(&set.name));
    // Nearly all are listed, and need no folding.
    let others = written.filter(|it| !set.traits.contains(&it.name));
    names.extend(others.filter(|it| known.insert(fold(&it.name))).map(|it| it.name.clone()));
    names
}

pub(super) fn skills(view: &View) -> Vec<Name> {
    view.rulebook().open_set().map(|set| common_traits(view, set)).unwrap_or_default()
}

/// A character's traits, and for a whole sheet those that it rolls untrained.
pub fn rollable(view: &View, character: &Character) -> Named<Name> {
    let Ok(cortex::Member { sheet, .. }) = character.cortex() else { return Vec::new() };
    let mut names: Vec<Name> = sheet.traits.iter().map(|it| it.name.clone()).collect();
    // Players cannot read a GM character's sheet, but everyone knows what attributes are called.
    let is_closed = view.is_public() && character.role() == Role::Major;
    let is_whole = matches!(character.role(), Role::Player | Role::Major);
    for set in
        view.rulebook().sets.iter().filter(|set| is_closed || (is_whole && set.untrained.is_some()))
    {
        names.extend(common_traits(view, set).into_iter().filter(|it| sheet.find(it).is_none()));
    }
    names.into_iter().map(|name| (name.to_string(), name)).collect()
}

pub(super) fn find_trait(typed: &str, view: &View, character: &Character) -> ParseResult<Name> {
    find(typed, &format!("trait of {}'s", character.name()), rollable(view, character))
}
