//! Stat blocks: telling where one character ends and the next begins.

use super::{
    Error, ImportKind,
    entry::{Entry, Layout, entries, is_name_like},
    label::{Label, standard},
    markup::{BOLD, Line},
    pending::{Pending, Title},
    sheets::Sheets,
    syntax::{self, split_once, words},
    trigger,
};
use crate::rules::{Role, RuleSet, firefly};

/// Lines of description that may stand between a name and its first trait.
const PREAMBLE: usize = 4;

pub fn read(lines: &[Line], sheets: &mut Sheets) -> Result<(), Error> {
    for (at, line) in lines.iter().enumerate() {
        let ahead = &lines[at + 1..];
        match Label::runs(&line.text)[..] {
            [_] => read_line(line, ahead, sheets)?,
            ref runs => runs
                .iter()
                .try_for_each(|&run| read_line(&line.saying(run.to_owned()), ahead, sheets))?,
        }
        sheets.now.check()?;
    }
    Ok(())
}

fn read_line(line: &Line, ahead: &[Line], sheets: &mut Sheets) -> Result<(), Error> {
    let opens_ship = || {
        sheets.now.title.is_none()
            || opening(ahead).is_some_and(|(_, it)| it.is_of_ship() && it.is_new(&sheets.now))
    };
    match Label::split(&line.text) {
        Some((Label::Name, _, name)) if !name.is_empty() => {
            sheets.begin(Title::stated(line, name)?)?
        }
        Some((Label::Ship, _, name)) if !name.is_empty() && opens_ship() => {
            sheets.begin(Title::stated(line, name)?)?;
            sheets.now.role = Some(Role::Ship);
        }
        Some(_) => sheets.now.read(line, ahead),
        None => {
            if !(one_liner(line, ahead, sheets)? || name_line(line, ahead, sheets)?) {
                sheets.now.read(line, ahead);
            }
        }
    }
    Ok(())
}

/// "Dock Thug: Big d8, Slow d6".
fn one_liner(line: &Line, ahead: &[Line], sheets: &mut Sheets) -> Result<bool, Error> {
    fn halves(line: &Line) -> Option<(&str, &str)> {
        let (name, traits) = split_once(&line.text, ':')?;
        let is_name = is_name_like(name) && Label::of(name).is_none() && standard(name).is_none();
        (is_name
            && rated(name).is_none()
            && rated(traits).is_some()
            && !trigger::mentions_rules(traits))
        .then_some((name, traits))
    }
    let now = &sheets.now;
    let is_first =
        !now.is_filled && (now.title.is_none() || ahead.first().and_then(halves).is_some());
    let is_due = is_first || now.title.as_ref().is_some_and(|title| title.is_one_line);
    let Some((name, traits)) = halves(line).filter(|_| is_due) else { return Ok(false) };
    sheets.begin(Title { is_one_line: true, ..Title::stated(line, name)? })?;
    sheets.now.read(&line.saying(traits.to_owned()), &[]);
    Ok(true)
}

/// A name by itself, or with a die or a few words about whose it is.
fn name_line(line: &Line, ahead: &[Line], sheets: &mut Sheets) -> Result<bool, Error> {
    let is_lesser = sheets.kind == ImportKind::Npc && sheets.rules == RuleSet::Firefly;
    let own_die = rated(&line.text).filter(|it| !it.bare && it.whole == line.text);
    let entry = match own_die {
        Some(entry)
            if is_lesser
                && standard(entry.written_name).is_none()
                && is_extra(line, &sheets.now) =>
        {
            entry
        }
        _ if rated(&line.text)
            .is_some_and(|it| !it.bare || standard(it.written_name).is_some()) =>
        {
            return Ok(false);
        }
        _ => match entries(&line.text, Layout::One, false).as_deref() {
            Some([entry]) if is_title(line, entry) && starts_sheet(line, ahead, sheets) => {
                entry.clone()
            }
            _ => return Ok(false),
        },
    };
    let Some(name) = entry.name() else { return Ok(false) };
    sheets.begin(Title { name, line: line.clone(), is_stated: false, is_one_line: false })?;
    let now = &mut sheets.now;
    if let Some(die) = entry.die {
        now.read(&line.saying(format!("Die: {die}")), &[]);
    }
    for remark in
        entry.brackets.iter().flat_map(|bracket| syntax::pieces(bracket)).chain([entry.rest])
    {
        now.remark(line.number, remark);
    }
    Ok(true)
}

fn is_title(line: &Line, entry: &Entry<'_>) -> bool {
    let is_field = line.heading.is_none() && split_once(&line.text, ':').is_some();
    let is_tag = line.text.starts_with(['#', '!', '%', '{', '<']);
    let is_sentence = !is_name_like(entry.written_name) && line.heading.is_none();
    !line.bullet && !is_field && !is_tag && !is_sentence && standard(entry.written_name).is_none()
}

/// Whether a name with a die is a character, and not a trait of the one being read.
fn is_extra(line: &Line, now: &Pending) -> bool {
    let Some(title) = &now.title else { return !now.is_filled };
    let is_peer = title.line.bullet == line.bullet && title.line.depth == line.depth;
    match (line.heading, title.line.heading) {
        (Some(level), Some(above)) if level <= above && level < BOLD => true,
        _ if !now.is_filled => is_collective(&title.name),
        _ => now.has(Label::OwnDie) && is_peer && (line.apart || line.bullet),
    }
}

fn starts_sheet(line: &Line, ahead: &[Line], sheets: &Sheets) -> bool {
    let (now, opening) = (&sheets.now, opening(ahead));
    let Some(title) = &now.title else {
        return !now.is_filled
            || line.heading == Some(1)
            || opening.is_some_and(|(_, it)| it.is_new(now));
    };
    match (line.heading, title.line.heading) {
        _ if !now.is_filled && title.is_stated => false,
        _ if !now.is_filled && is_collective(&title.name) => true,
        (Some(level), Some(above)) if level <= above && level < BOLD => true,
        // What came before was the title of the page if this has a peer, and is the name if this is its subtitle.
        (Some(level), above) if !now.is_filled => {
            let is_peer = |it: &Line| it.heading == Some(level) && Label::split(&it.text).is_none();
            above.is_none()
                || ahead.iter().take(400).any(|it| is_peer(it) && rated(&it.text).is_none())
        }
        (None, None) if !now.is_filled => {
            line.apart && opening.is_some() && ahead.first().is_some_and(|it| !it.apart)
        }
        _ if !now.is_filled => false,
        _ => opening.is_some_and(|(distance, opening)| {
            let stands_out = line.apart || line.heading.is_some();
            let is_lesser = sheets.kind == ImportKind::Npc
                || sheets.rules == RuleSet::Xx24
                || !now.has_attributes();
            let is_peer = stands_out && line.heading == title.line.heading;
            match opening {
                Opening::Rated | Opening::Part(Label::Traits) => {
                    is_peer && distance == 0 && (is_lesser || has_attribute(ahead))
                }
                Opening::Part(
                    Label::Behaviour
                    | Label::Functions
                    | Label::Player
                    | Label::Role
                    | Label::OwnDie,
                ) if is_peer => true,
                Opening::Attribute { .. } if is_peer && now.has_traits() => true,
                Opening::Attribute { .. }
                | Opening::Part(Label::Skills | Label::Player | Label::Behaviour)
                    if distance == 0 =>
                {
                    opening.is_new(now)
                }
                _ => opening.is_new(now) && stands_out,
            }
        }),
    }
}

/// Whether the paragraph that these lines start rates an attribute.
fn has_attribute(lines: &[Line]) -> bool {
    let mut paragraph = lines.iter().take(30).take_while(|it| !it.apart && it.heading.is_none());
    let is_attribute = |entry: Entry<'_>| {
        matches!(standard(entry.written_name), Some((firefly::TraitKind::Attribute, _)))
    };
    paragraph.any(|line| rated(&line.text).is_some_and(is_attribute))
}

/// "The Crew", "Character sheets": the title of a page, which is nobody's name.
fn is_collective(title: &str) -> bool {
    let many = [
        "crew",
        "characters",
        "cast",
        "npcs",
        "gmcs",
        "pcs",
        "extras",
        "sheet",
        "sheets",
        "roster",
        "opponents",
    ];
    words(title).iter().any(|word| many.contains(&&**word))
}

/// The first thing on a sheet.
enum Opening {
    Attribute { of_ship: bool },
    Part(Label),
    Rated,
}

/// How the sheet that these lines would be opens, and after how many lines of description.
fn opening(lines: &[Line]) -> Option<(usize, Opening)> {
    for (distance, line) in lines.iter().take(PREAMBLE + 1).enumerate() {
        let opening = match (Label::split(&line.text), rated(&line.text)) {
            (Some((Label::Aside | Label::Notes, ..)), _) => continue,
            (Some((Label::Attributes, ..)), _) => Opening::Attribute { of_ship: false },
            (Some((label, ..)), _) => Opening::Part(label),
            (_, Some(entry)) => match standard(entry.written_name) {
                Some((firefly::TraitKind::Attribute, name)) => {
                    Opening::Attribute { of_ship: firefly::SHIP_ATTRIBUTES.contains(&&*name) }
                }
                _ => Opening::Rated,
            },
            _ if line.heading.is_some() || (line.apart && is_name_like(&line.text)) => return None,
            _ => continue,
        };
        return Some((distance, opening));
    }
    None
}

impl Opening {
    /// Whether the sheet being read has had this already, so that it must be another's.
    fn is_new(&self, now: &Pending) -> bool {
        match self {
            Self::Attribute { .. } => now.has_attributes(),
            // Weapons and armour are both gear, so one sheet may well list it twice.
            Self::Part(label) => {
                now.has(*label) && !label.is_subordinate() && *label != Label::Gear
            }
            Self::Rated => false,
        }
    }

    fn is_of_ship(&self) -> bool {
        matches!(self, Self::Attribute { of_ship: true } | Self::Part(Label::Functions))
    }
}

/// The first thing on the line, if it has a die.
pub fn rated(text: &str) -> Option<Entry<'_>> {
    entries(text, Layout::Line, true)?.into_iter().next().filter(Entry::is_rated)
}
