//! Parsing a Firefly pool, and real dice.

use super::{
    Mistake, Parsed,
    line::{self, Line, after_word, around, find_fact, is_gm, last_word, number, parse_dice, parse_die, parse_faces},
    matching::{Named, excerpt, find, try_find},
    sheets::rollable,
};
use crate::{
    rules::{
        Character, Die, Role,
        firefly::{self, Call, Change, DIFFICULTIES, Pick, Pool, Real, Source},
    },
    view::View,
};

/// More words of change than any die could take.
const MOST_CHANGES: usize = 8;

/// `[WHO:] POOL`. A character's name alone is WHO.
pub(super) fn pool(line: &mut Line<'_>) -> Parsed<Pool> {
    let roller = if line::split_once(line.rest, ':').is_some() {
        line.side()?.and_then(|who| line.view.cast.get(who))
    } else {
        roller_alone(line)?
    };
    let mut pool = Pool { who: roller.map(|it| it.id), ..Pool::default() };
    let items = line.items();
    if items.len() > 2 * crate::rules::limits::POOL {
        return Err(Mistake(format!("A pool has at most {} dice; name fewer", crate::rules::limits::POOL)));
    }
    for item in items {
        match (after_word(item, "using").filter(|rest| !rest.is_empty()), roller) {
            (Some(trigger), Some(roller)) => pool.triggers.push(find_fact(trigger, roller, &["Triggers"], "trigger")?),
            _ => pool.picks.extend(picks(item, line, roller, 0)?),
        }
    }
    Ok(pool)
}

/// Takes the line if all of it names one character, rather than one of the GM's dice.
fn roller_alone<'a>(line: &mut Line<'a>) -> Parsed<Option<&'a Character>> {
    let [typed] = line::items(line.rest)[..] else { return Ok(None) };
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
pub(super) fn offers(view: &View, roller: Option<&Character>) -> Named<Source> {
    let mut offers = roller.map(|roller| owned(view, roller)).unwrap_or_default();
    offers.extend(view.scene_traits().iter().map(|it| (it.name.to_string(), Source::Scene(it.id))));
    offers.extend(DIFFICULTIES.map(|(name, die)| (name.to_owned(), Source::Difficulty(die))));
    let extras =
        view.cast.iter().filter(|it| it.role() == Role::Extra && Some(it.id) != roller.map(|roller| roller.id));
    offers.extend(extras.map(|it| (it.name().to_string(), Source::Extra(it.id))));
    offers
}

/// Every die that is this character's.
pub(super) fn owned(view: &View, owner: &Character) -> Named<Source> {
    let (who, standing) = (owner.id, firefly::standing(owner));
    let mut owned: Named<Source> =
        rollable(view, owner).into_iter().map(|(text, name)| (text, Source::Trait(who, name))).collect();
    owned.extend(standing.assets.iter().map(|it| (it.name.to_string(), Source::Asset(who, it.name.clone()))));
    owned.extend(
        standing.complications.iter().map(|it| (it.name.to_string(), Source::Complication(who, it.name.clone()))),
    );
    owned.extend((owner.role() == Role::Extra).then(|| (owner.name().to_string(), Source::Extra(who))));
    owned
}

/// One item. The whole text is tried as a name first, so that `Watch Your Back` is not `Watch Your` stepped back.
fn picks(item: &str, line: &Line<'_>, roller: Option<&Character>, depth: usize) -> Parsed<Vec<Pick>> {
    if let Some(dice) = parse_dice(item)? {
        let bare = |sides| Die::with_sides(sides).ok_or_else(|| line::no_such_die(&format!("d{sides}")));
        return dice.into_iter().map(|sides| Ok(Source::Bare(bare(sides)?).into())).collect();
    }
    if let Some(source) = try_find(item, offers(line.view, roller))? {
        return Ok(vec![source.into()]);
    }
    let mut mistake = None;
    for (what, owner) in around(item, "from") {
        let lent = line.find_character(owner).and_then(|owner| {
            let what_of = format!("die of {}'s", owner.name());
            changed(what, 0, &|typed| Ok(vec![find(typed, &what_of, owned(line.view, owner))?.into()]))
        });
        match lent {
            Ok(picks) => return Ok(picks),
            Err(why) => mistake = Some(why),
        }
    }
    match change_of(item)?.filter(|_| depth < MOST_CHANGES) {
        Some((rest, change)) => Ok(picks(rest, line, roller, depth + 1)?.into_iter().map(change).collect()),
        None => {
            let what = roller.map_or("die of the GM's".to_owned(), |it| format!("die of {}'s", it.name()));
            mistake.map_or_else(|| Ok(vec![find(item, &what, offers(line.view, roller))?.into()]), Err)
        }
    }
}

/// What `read` makes of the text, or of it without the words of change at its end.
fn changed(text: &str, depth: usize, read: &dyn Fn(&str) -> Parsed<Vec<Pick>>) -> Parsed<Vec<Pick>> {
    read(text).or_else(|mistake| match change_of(text)?.filter(|_| depth < MOST_CHANGES) {
        Some((rest, change)) => Ok(changed(rest, depth + 1, read)?.into_iter().map(change).collect()),
        None => Err(mistake),
    })
}

type Changing = fn(Pick) -> Pick;

fn change_of(item: &str) -> Parsed<Option<(&str, Changing)>> {
    fn with(mut pick: Pick, change: Change) -> Pick {
        pick.changes.push(change);
        pick
    }
    let (rest, word) = last_word(item);
    let change: Changing = match word.to_lowercase().as_str() {
        _ if rest.is_empty() => return Ok(None),
        "up" => |pick| with(pick, Change::Up),
        "back" => |pick| with(pick, Change::Back),
        "double" => |pick| with(pick, Change::Double),
        "d4" => |pick| Pick { at_d4: true, ..pick },
        word if parse_die(word)?.is_some() => {
            return Err(Mistake(format!(
                "\"{}\" rolls its own die; drop the {word}, or say `up` or `back`",
                excerpt(rest)
            )));
        }
        _ => return Ok(None),
    };
    Ok(Some((rest, change)))
}

pub(super) fn real(line: &mut Line<'_>) -> Parsed<Real> {
    line.after_equals().map_or(Ok(Real::Program), parse_real)
}

/// `5 4 2`, or `total 13, jinxes 1, highest d8`.
pub fn parse_real(text: &str) -> Result<Real, Mistake> {
    let lower = text.to_lowercase();
    let words: Vec<&str> = lower.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    if !words.iter().any(|word| word.starts_with(char::is_alphabetic)) {
        return parse_faces(text).map(Real::Faces);
    }
    let (mut total, mut jinxes, mut highest) = (None, None, None);
    for pair in words.chunks(2) {
        match *pair {
            ["total", count] if total.is_none() => total = Some(number(count, "a total")?),
            ["jinxes" | "jinx", count] | [count, "jinxes" | "jinx"] if jinxes.is_none() => {
                jinxes = Some(number(count, "the jinxes")?)
            }
            ["highest", die] if highest.is_none() => {
                highest = Some(parse_die(die)?.ok_or_else(|| line::no_such_die(die))?)
            }
            _ => total = None,
        }
        if total.is_none() {
            return Err(Mistake("Real dice go `= 5 4 2`, or `= total 13, jinxes 1, highest d8`".into()));
        }
    }
    Ok(Real::Called(Call { total: total.unwrap_or(0), jinxes: jinxes.unwrap_or(0), highest, kept: Vec::new() }))
}
