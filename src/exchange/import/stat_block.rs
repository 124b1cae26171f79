//! Stat blocks: telling where one character ends and the next begins.

use super::{
    ImportKind, Result,
    cast::CastReader,
    field::Field::{self, *},
    foreign, grid,
    list::{Layout, ListItem, first_item, rated},
    markup::{BOLD, SourceLine, cut_secrets, lines},
    names::{is_name_like, is_prose, role},
    sheet::{SheetReader, Title, copies},
    syntax::{is_among, number, split_head, starts_small, words},
    vocabulary::{Vocabulary, is_ship_attribute, mentions_rules},
    wrapping,
};
use crate::table::prose::{Quotes, is_secret_label};

/// Words in the title of a page of several characters.
const COLLECTIVES: &str =
    "crew characters cast npcs gmcs pcs extras sheets roster opponents enemies";
/// The last words of headings that are nobody's name.
const CHAPTERS: &str = "story years days life childhood history sheet contents notoc overview \
                        summary info details stats log training";

pub fn read(text: &str, cast: &mut CastReader) -> Result<()> {
    foreign::refuse(text, cast.kind)?;
    let (text, asides) = cut_secrets(text, Quotes::Exact);
    let (mut lines, mut asides) =
        (grid::flattened(lines(&text), &cast.sheet.vocabulary), asides.iter().peekable());
    wrapping::rejoin(&mut lines);
    for (at, line) in lines.iter().enumerate() {
        let ahead = &lines[at + 1..];
        match cast.sheet.vocabulary.runs(&line.text)[..] {
            _ if cast.sheet.is_secret(line, cast.kind) => cast.sheet.keep(line.number, &line.raw),
            [_] => read_line(line, ahead, cast)?,
            ref runs => runs.iter().try_for_each(|it| read_line(&line.saying(it), ahead, cast))?,
        }
        let is_due = |aside: &&SourceLine| ahead.first().is_none_or(|it| aside.number < it.number);
        while let Some(aside) = asides.next_if(is_due) {
            cast.sheet.keep(aside.number, &aside.raw);
        }
        cast.sheet.check()?;
    }
    Ok(())
}

fn read_line(line: &SourceLine, ahead: &[SourceLine], cast: &mut CastReader) -> Result<()> {
    let (has_npcs, sheet) = (cast.kind == ImportKind::Npc, &mut cast.sheet);
    let opens_ship =
        |it: Opening| (it.field == Functions || is_ship_attribute(it.name)) && it.is_new(sheet);
    let (head, rest) = split_head(&line.text).unwrap_or_default();
    let first = rated(&line.text).filter(|it| !it.bare || sheet.vocabulary.is_standard(it.head));
    match sheet.vocabulary.split(&line.text) {
        // In front matter, what is indented has a name of its own.
        Some((Name, ..)) if line.within.is_some() && line.depth > 0 => sheet.read(line, ahead),
        Some((Name, _, name)) if !name.is_empty() => begin(line, named(name), true, cast)?,
        Some((Ship, _, name))
            if !name.is_empty()
                && (sheet.title.is_none()
                    || Opening::after(line, ahead, &sheet.vocabulary).is_some_and(opens_ship)) =>
        {
            begin(line, named(name), true, cast)?;
            cast.sheet.remark(line.number, "ship");
        }
        Some(_) => sheet.read(line, ahead),
        // "Major GMC: Warden Pell".
        None if role(head).is_some() && is_name_like(rest) && first.is_none() => {
            begin(line, named(rest), true, cast)?;
            cast.sheet.remark(line.number, head);
        }
        None if is_one_liner(line, ahead, sheet, has_npcs) => {
            begin(line, named(head), true, cast)?;
            cast.sheet.is_one_line = true;
            cast.sheet.read(&line.saying(rest), &[]);
        }
        None => match first {
            Some(item)
                if has_npcs
                    && sheet.knows(OwnDie)
                    && item.whole == line.text
                    && !sheet.vocabulary.is_standard(item.head) =>
            {
                let is_alone = line.apart && ahead.first().is_none_or(|it| it.apart);
                if is_extra(line, sheet) {
                    begin(line, item, false, cast)?
                } else if is_alone && sheet.has_attributes() && !sheet.lists_names() {
                    // This could be an extra or a trait, and there is no telling which.
                    sheet.keep(line.number, &line.raw)
                } else {
                    sheet.read(line, ahead)
                }
            }
            None if is_title(line, &sheet.vocabulary)
                && starts_sheet(line, ahead, sheet, has_npcs) =>
            {
                begin(line, named(&line.text), false, cast)?;
                if Opening::after(line, ahead, &cast.sheet.vocabulary)
                    .is_some_and(|it| !it.is_within)
                {
                    cast.sheet.doubt(line.number, "this heading is taken as the name");
                }
            }
            _ => sheet.read(line, ahead),
        },
    }
    Ok(())
}

/// A name, and any words beside it.
fn named(text: &str) -> ListItem<'_> {
    let item = first_item(text, Layout::One, false);
    let item = item.filter(|it| it.whole == text && !it.runs_on && !it.faulty);
    let is_cut = |it: &(&str, &str)| {
        text.contains('|') || starts_small(it.1.trim()) && !it.0.split(' ').any(starts_small)
    };
    match text.split_once(['|', ',']).filter(|it| is_cut(it) && !it.0.contains(['"', '('])) {
        Some((name, rest)) => {
            ListItem { head: name.trim(), rest: rest.trim(), ..Default::default() }
        }
        None => item.unwrap_or(ListItem { head: text, ..Default::default() }),
    }
}

fn begin(line: &SourceLine, item: ListItem, is_stated: bool, cast: &mut CastReader) -> Result<()> {
    let counted = item.head.rsplit_once(' ').filter(|it| !is_stated && copies(it.1).is_some());
    let (name, count) = counted.unwrap_or((item.head, ""));
    cast.begin(line, name, is_stated)?;
    if let Some(die) = item.die {
        cast.sheet.read(&line.saying(format!("Die: {die}")), &[]);
    }
    for remark in item.tags().into_iter().chain([item.rest, count]) {
        cast.sheet.remark(line.number, remark);
    }
    Ok(())
}

/// "Dock Thug: Big d8, Slow d6".
fn is_one_liner(
    line: &SourceLine,
    ahead: &[SourceLine],
    sheet: &SheetReader,
    has_npcs: bool,
) -> bool {
    let vocabulary = &sheet.vocabulary;
    let fits = |line: &SourceLine| {
        split_head(&line.text).is_some_and(|(head, traits)| {
            let name = named(head).head;
            let is_name = is_name_like(name)
                && rated(head).is_none()
                && (!vocabulary.is_column(name)
                    || vocabulary.split(traits).is_some_and(|it| it.0 == Skills))
                && !name.ends_with(" traits");
            let is_list =
                vocabulary.split(traits).map_or(rated(traits).is_some(), |it| it.0.lists_traits());
            is_name && is_list && !mentions_rules(traits)
        })
    };
    let is_due = match &sheet.title {
        _ if sheet.is_filled => {
            sheet.is_one_line || (has_npcs && line.apart && !sheet.lists_names())
        }
        Some(title) => sheet.is_one_line || is_collective(title) || ahead.first().is_some_and(fits),
        None => true,
    };
    is_due && fits(line)
}

fn is_title(line: &SourceLine, vocabulary: &Vocabulary) -> bool {
    let (item, text) = (named(&line.text), &line.text);
    let name = item.head;
    let is_field = text.contains(':') && !text.contains("::");
    let is_tag = text.starts_with(|c| "#!%{<[".contains(c))
        || line.raw.starts_with("[[") && line.raw.contains('|');
    let is_sentence = !is_name_like(name) || is_prose(name) || name.ends_with(['!', '?', ',']);
    let is_chapter =
        words(name).last().is_some_and(|it| is_among(it, CHAPTERS)) || is_secret_label(name);
    (line.heading.is_some() || !(is_field || is_sentence))
        && !(line.bullet
            || is_tag
            || is_chapter
            || vocabulary.is_standard(name)
            || item.name().is_none())
}

/// Whether a name with a die is a character, and no trait.
fn is_extra(line: &SourceLine, sheet: &SheetReader) -> bool {
    let Some(title) = &sheet.title else { return !sheet.is_filled };
    let is_mob = line
        .text
        .split([' ', '(', ')'])
        .any(|it| copies(it).is_some() || line.text.ends_with(')') && number(it).is_some());
    let is_peer = title.line.depth == line.depth && (line.apart || line.bullet || sheet.copies > 1);
    match sheet.is_filled {
        _ if (is_mob || line.outranks(title.line.heading)) && !sheet.lists_names() => true,
        false => is_collective(title),
        true => (sheet.has(OwnDie) || sheet.is_one_line) && is_peer,
    }
}

fn starts_sheet(
    line: &SourceLine,
    ahead: &[SourceLine],
    sheet: &SheetReader,
    has_npcs: bool,
) -> bool {
    let vocabulary = &sheet.vocabulary;
    let opening = Opening::after(line, ahead, vocabulary);
    let (is_owner, is_next, is_new) =
        opening.map_or((false, false, false), |it| (it.is_within, it.is_next, it.is_new(sheet)));
    let Some(title) = &sheet.title else {
        return line.heading == Some(1)
            || is_new
            || !sheet.is_filled && (sheet.kept.is_empty() || is_owner || is_next);
    };
    let (above, stands_out) = (title.line.heading, line.apart || line.heading.is_some());
    let is_peer = stands_out && line.heading == above;
    // If another heading has this one's rank, the heading above was the page's title. Otherwise it
    // was the character's name.
    let has_peer = || {
        (0..ahead.len().min(400)).any(|at| {
            let (other, rest) = (&ahead[at], &ahead[at + 1..]);
            other.heading == line.heading
                && vocabulary.field(&other.text).is_none()
                && rated(&other.text).is_none()
                && Opening::after(other, rest, vocabulary)
                    .is_some_and(|it| it.field == Attributes || !vocabulary.is_standard(it.name))
        })
    };
    let mut paragraph =
        ahead.iter().take(30).take_while(|it| !it.apart).filter_map(|it| rated(&it.text));
    match opening.map(|it| it.field) {
        _ if !sheet.is_filled => {
            !title.is_stated
                && (is_collective(title)
                    || is_owner
                        && match line.heading {
                            Some(_) => above.is_none() || line.outranks(above) || has_peer(),
                            None => is_peer && ahead.first().is_some_and(|it| !it.apart),
                        })
        }
        _ if line.outranks(above) => is_owner || is_new,
        Some(Traits) => {
            is_peer
                && is_next
                && (has_npcs
                    || !sheet.has_attributes()
                    || paragraph.any(|it| vocabulary.is_attribute(it.head)))
        }
        Some(Behaviour | Functions | Player | Role | OwnDie) if is_peer => true,
        Some(Attributes | ListedSet(_))
            if is_peer && (sheet.evidence.has_dice || sheet.has(OwnDie)) =>
        {
            true
        }
        Some(Attributes | Skills | ListedSet(_) | Player | Behaviour) if is_next => is_new,
        _ => is_new && stands_out,
    }
}

fn is_collective(title: &Title) -> bool {
    !title.is_stated && words(&title.name).iter().any(|word| is_among(word, COLLECTIVES))
}

/// The first thing on a sheet.
#[derive(Clone, Copy)]
struct Opening<'a> {
    field: Field,
    /// The trait, if it has no field.
    name: &'a str,
    is_next: bool,
    /// It is under the name's heading, and not beside it.
    is_within: bool,
}

impl<'a> Opening<'a> {
    /// How the sheet opens, if `title` is its name. Under a heading, a long story may come first.
    fn after(title: &SourceLine, lines: &'a [SourceLine], vocabulary: &Vocabulary) -> Option<Self> {
        let (is_heading, mut is_within) = (title.outranks(Some(BOLD)), true);
        for (at, line) in lines.iter().take(if is_heading { 100 } else { 5 }).enumerate() {
            let ends = if is_heading {
                line.outranks(title.heading)
            } else {
                line.apart || line.heading.is_some()
            };
            is_within &= !(is_heading && ends);
            let one_liner = || rated(split_head(&line.text).filter(|_| at == 0)?.1);
            let (field, name) =
                match (vocabulary.split(&line.text), rated(&line.text).or_else(one_liner)) {
                    (Some((Aside | Notes, ..)), _) => continue,
                    (Some((field, ..)), _) => (field, ""),
                    (_, Some(it)) if vocabulary.is_attribute(it.head) => (Attributes, it.head),
                    (_, Some(it)) => (Traits, it.head),
                    _ if ends && is_title(line, vocabulary) => return None,
                    _ => continue,
                };
            return Some(Self { field, name, is_next: at == 0, is_within });
        }
        None
    }

    /// Whether the sheet has had this already, so that it is another's.
    fn is_new(self, sheet: &SheetReader) -> bool {
        match self.field {
            Attributes => sheet.has_attributes(),
            // Weapons and armour are both gear, so one sheet may well list it twice.
            Traits | Gear | Highlights | Triggers => false,
            field => sheet.has(field),
        }
    }
}
