//! An item as a sheet has it: its number, tags, upgrades and description.

use crate::{
    exchange::import::{
        list::ListItem,
        names::is_name_like,
        spelling::spell_name,
        syntax::{
            is_among, is_nothing, literal, meaning, number, parse_name, quoted, times, unquote,
            words,
        },
    },
    games::xx24::{Item, Stock, Tags},
    table::{Name, Packs, Text, fold, limits},
};

/// What the gear list says of it holds too, unless its name is in quotes.
pub fn item(written: &ListItem, packs: &Packs) -> Option<Item> {
    let name = written.name()?;
    let (name, quantity) = match counted(&name).filter(|_| !written.is_exact()) {
        Some((name, quantity)) => (Name::new(name).ok()?, Some(quantity)),
        None => (name, None),
    };
    let listed = packs.listed_item(&name).filter(|_| !written.is_exact());
    let usual = listed.map(|it| it.usual_tags()).unwrap_or_default();
    let mut item = Item::new(name, Tags { quantity, ..Tags::default() }.or(usual));
    let (mut is_broken, mut words) = (false, Vec::new());
    for tag in written.tags() {
        let is_offered = listed.is_some_and(|listed| listed.upgrades.iter().any(|it| it.is(tag)));
        let upgrade = upgrade_in(tag).or(is_offered.then_some(tag));
        match (parse_name(tag), upgrade.and_then(parse_name)) {
            (_, Some(upgrade)) => item.upgrades.push(upgrade),
            _ if listed.is_some() && repeats_breaks(&item, tag) => {}
            _ if fold(tag) == "broken" => is_broken = true,
            _ if unquote(tag).is_none() && known_tag(&mut item, tag).is_some() => {}
            (Some(word), _) if item.tags.iter().any(|it| it.is(&word)) => {}
            (Some(word), _) if is_name_like(tag) => item.tags.push(word),
            _ => words.push(literal(tag)),
        }
    }
    item.damage = if is_broken { item.breaks.unwrap_or(1) } else { item.damage };
    match quantity_in(written.rest) {
        Some(quantity) => item.quantity = Some(quantity),
        None => words.extend((!is_nothing(written.rest)).then(|| literal(written.rest))),
    }
    if !words.is_empty() {
        item.text = Some(Text::new(&words.join("; ")).ok()?);
    }
    Some(item)
}

/// Whether part of this name would be read as a number of the thing.
pub fn has_quantity(name: &str) -> bool {
    counted(name).is_some()
}

/// A free tag as a sheet has to write it: in quotes if it could be taken for a known one.
pub fn spell_tag(tag: &Name) -> String {
    let mut any = Item::new(tag.clone(), Tags::default());
    let is_known =
        tag.is("broken") || upgrade_in(tag).is_some() || known_tag(&mut any, tag).is_some();
    if is_known || !is_name_like(tag) { quoted(tag) } else { spell_name(tag) }
}

/// "Flares x3", "3x flares" and "3 flares", but not "12 gauge".
fn counted(name: &str) -> Option<(&str, u32)> {
    let last = name.rsplit_once(' ').and_then(|(name, word)| Some((name, quantity_in(word)?)));
    last.or_else(|| {
        let (word, rest) = name.split_once(' ')?;
        let is_plural = rest.ends_with('s') && !rest.starts_with(['x', '×']);
        let bare = || word.parse().ok().filter(|it| is_plural && (2..100).contains(it));
        Some((rest, quantity_in(word).or_else(bare)?))
    })
}

/// "Battle armor (3x)" says how often it breaks, and is one suit.
fn repeats_breaks(item: &Item, tag: &str) -> bool {
    let count = times(tag).or(number(tag)).filter(|&it| it > 1 && !tag.starts_with(['x', '×']));
    count.is_some() && count == item.breaks.map(u32::from)
}

/// "x3" or "3×".
fn quantity_in(word: &str) -> Option<u32> {
    times(word).filter(|&it| it <= limits::POINTS)
}

/// "upgrade: claw" or "upgraded with claw".
fn upgrade_in(tag: &str) -> Option<&str> {
    ["upgrades:", "upgrade:", "upgraded:", "upgraded with ", "upgrade "].iter().find_map(|lead| {
        let (start, rest) = tag.split_at_checked(lead.len())?;
        start.eq_ignore_ascii_case(lead).then(|| rest.trim())
    })
}

fn known_tag(item: &mut Item, tag: &str) -> Option<()> {
    let count = |word: &str| {
        let spelt = meaning(word, "once one twice two thrice three", [1, 1, 2, 2, 3, 3]);
        spelt.or(word.trim_matches('x').parse().ok().filter(|&it| it > 0))
    };
    let bare = || tag.parse().ok().filter(|&it| it <= limits::POINTS && !tag.starts_with('+'));
    if let Some(quantity) = quantity_in(tag).or_else(bare) {
        item.quantity = Some(quantity);
        return Some(());
    }
    let words = words(tag);
    let said = words
        .iter()
        .map(String::as_str)
        .filter(|word| !is_among(word, "can up to times x for defense defence"));
    match said.collect::<Vec<_>>()[..] {
        ["bulky"] => item.bulky = true,
        ["superior"] => item.superior = true,
        ["supply"] | ["limited"] | ["limited", "supply"] => item.supply = Some(Stock::Plenty),
        ["one" | "1", "use", "left"] | ["last", "use"] => item.supply = Some(Stock::LastUse),
        ["run", "out"] | ["out"] | ["empty"] => item.supply = Some(Stock::Out),
        ["break" | "breaks", "harmlessly"] if item.is_harmless() => {}
        ["break" | "breaks", "harmlessly"] => item.tags.push(Name::fixed(Item::HARMLESS)),
        ["break" | "breaks", times] | [times, "break" | "breaks", ..] => {
            item.breaks = Some(count(times)?)
        }
        ["damage", times] => item.damage = count(times)?,
        _ => return None,
    }
    Some(())
}
