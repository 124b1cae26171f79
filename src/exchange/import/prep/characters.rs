//! Telling a stat block from other text, and reading it as a sheet of the GM's.

use super::{
    heading,
    lines::{Form, Line},
    outline::Section,
};
use crate::{
    exchange::import::{
        ImportKind, Setting,
        characters::sheets,
        field::Field,
        list::rated,
        names::role,
        quoted,
        sheet::copies,
        syntax::{any_die, starts_small},
        vocabulary::Vocabulary,
    },
    table::{Action, Draft, Role, Text, fold, lexer::bare_words},
};

/// How much some lines look like a sheet.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Likeness {
    None,
    /// A few of them have dice or a sheet's labels, as a scene's or a place's might.
    Partly,
    /// Most of them have.
    Mostly,
    /// It has what only a character has.
    Surely,
}

pub struct Sheet {
    pub draft: Draft,
    pub count: usize,
    /// Lines that were not understood, and are in its notes.
    pub kept: usize,
}

pub fn likeness(lines: &[&Line<'_>], setting: &Setting) -> Likeness {
    let vocabulary = &setting.vocabulary();
    let written = lines.iter().filter(|line| line.form != Form::Other);
    let each: Vec<Likeness> = written.map(|line| of_line(line, setting, vocabulary)).collect();
    match each.iter().filter(|&&it| it > Likeness::None).count() {
        _ if each.contains(&Likeness::Surely) => Likeness::Surely,
        0 => Likeness::None,
        count if 2 * count >= each.len() => Likeness::Mostly,
        _ => Likeness::Partly,
    }
}

/// Whether all of its dice say how many there are of something, as in "d6 credits".
pub fn lists_amounts(lines: &[&Line<'_>], setting: &Setting) -> bool {
    let vocabulary = &setting.vocabulary();
    let is_amount = |line: &&Line<'_>| {
        rated(&line.words).is_some_and(|item| {
            starts_small(item.head)
                && !vocabulary.is_standard(item.head)
                && line.words.split(' ').next().is_some_and(|first| any_die(first).is_some())
        })
    };
    lines.iter().filter(|line| of_line(line, setting, vocabulary) > Likeness::None).all(is_amount)
}

fn of_line(line: &Line<'_>, setting: &Setting, vocabulary: &Vocabulary) -> Likeness {
    // In 2400, a sheet need have no dice.
    let rates_traits = setting.rules.game().owns_field(Field::Distinctions);
    let is_die = |word: &&str| any_die(word).is_some();
    let tokens = || bare_words(&line.words);
    let is_alone = line.is_heading() || line.is_bold;
    let label = line.head().or(is_alone.then_some(&line.words));
    // A pack's set that has a usual name says as much as that name does.
    let usual = label.and_then(Field::of).filter(|field| field.lists_traits());
    let field = usual.or_else(|| vocabulary.column(label?));
    let has_dice = rates_traits
        && (line.words.contains(|c: char| c.is_ascii_digit())
            && tokens().any(|word| is_die(&word)));
    match field {
        Some(Field::Role) if role(line.listed()).is_some() => Likeness::Surely,
        Some(field) if !rates_traits => match field {
            Field::Defences | Field::Behaviour | Field::Functions => Likeness::Surely,
            Field::Skills | Field::Risks => Likeness::Partly,
            _ => Likeness::None,
        },
        _ if line.form == Form::Row
            && tokens().filter(|word| vocabulary.is_attribute(word)).count() > 1 =>
        {
            Likeness::Surely
        }
        _ if !has_dice => Likeness::None,
        Some(Field::Attributes | Field::Distinctions | Field::Signatures) => Likeness::Surely,
        Some(Field::Skills | Field::Specialties | Field::Traits | Field::OwnDie) => {
            Likeness::Partly
        }
        Some(Field::ListedSet(_)) => Likeness::Surely,
        Some(Field::NamedSet(_) | Field::Stress | Field::Trauma) => Likeness::Partly,
        Some(_) => Likeness::None,
        None if tokens().take(2).any(|word| vocabulary.is_attribute(word))
            && tokens().take(2).any(|word| is_die(&word)) =>
        {
            Likeness::Surely
        }
        // "Difficulty: d8" is no trait.
        None if line
            .head()
            .is_some_and(|head| rated(head).is_none() && !vocabulary.is_standard(head)) =>
        {
            Likeness::None
        }
        None if rated(&line.words).is_some_and(|item| !item.bare) => Likeness::Partly,
        None => Likeness::None,
    }
}

/// `None` if these lines are not the sheet of whoever the heading names.
pub fn sheet(section: &Section<'_>, lines: &[&Line<'_>], setting: &Setting) -> Option<Sheet> {
    let is_of_sheet = |remark: &&str| {
        let said = remark.trim_matches(['(', ')', '[', ']']);
        role(said).is_some() || copies(said).is_some() || any_die(said).is_some()
    };
    let (own, mut remarks): (Vec<&str>, Vec<&str>) =
        section.remarks.iter().copied().partition(is_of_sheet);
    // In quotes, the X9 of "Agent X9" is no count.
    let is_one = section.heading.contains(" X") && !heading::has_die(section);
    let name = if is_one { quoted(&section.heading) } else { section.heading.clone() };
    // What someone says is no trait, unless the whole sheet is set as a quotation.
    let vocabulary = &setting.vocabulary();
    let is_quoted =
        |line: &&Line<'_>| line.is_quoted() && of_line(line, setting, vocabulary) > Likeness::None;
    let is_boxed = lines.iter().any(is_quoted);
    let (sayings, lines): (Vec<&Line<'_>>, Vec<_>) =
        lines.iter().partition(|line| line.is_quoted() && !is_boxed);
    remarks.extend(sayings.iter().map(|line| line.source));
    let heading = format!("# {name} {}", own.join(" "));
    let text = lines.iter().fold(heading, |text, line| text + "\n" + line.source);
    let found = sheets(&text, None, setting.clone(), ImportKind::Npc)
        .ok()?
        .finish(&section.heading)
        .ok()?;
    let Action::Add(drafts) = found.action else { return None };
    let mut draft = drafts.first()?.clone();
    let profile = &mut draft.profile;
    let is_theirs = fold(&section.heading.replace('\\', "")).contains(&fold(&profile.name));
    (is_theirs && drafts.iter().all(|it| it.profile.name == profile.name)).then_some(())?;
    profile.hidden = true;
    if profile.role.is_open() {
        profile.role = if profile.role.is_ship() { Role::GmShip } else { Role::Major };
    }
    if !remarks.is_empty() {
        let notes = profile.notes.as_deref().unwrap_or_default();
        profile.notes = Some(Text::new(&format!("{}\n\n{notes}", remarks.join("\n"))).ok()?);
    }
    Some(Sheet { draft, count: drafts.len(), kept: found.kept.len() })
}
