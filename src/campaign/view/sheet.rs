//! A character's sheet as lines under headings, for every place that shows one.

use std::borrow::Cow;

use super::Terms;
use crate::{
    games::SheetKey,
    table::{Character, Die, Name, PartKind, Presence, Status},
};

#[derive(Clone, Debug, PartialEq)]
pub struct SheetLine {
    pub section: Section,
    /// What the line is called, which is how a command names it.
    pub name: Name,
    /// The word that follows the name in a sentence, as in "Hurt stress".
    pub noun: Option<&'static str>,
    pub die: Option<Die>,
    /// What is shown in place of a die: "7", "4/6", or "2d8" for one that is doubled.
    pub figure: Option<String>,
    /// Anything more, in brief: a specialty's skill, an item's tags.
    pub detail: String,
    /// What an ability does, or whatever else reads as prose.
    pub sentence: Option<String>,
    /// What its player can do to earn a point by it, which tables forget.
    pub cue: Option<String>,
    pub state: LineState,
    pub key: SheetKey,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    pub title: Cow<'static, str>,
    pub class: Class,
    /// What its lines are to a roll.
    pub part: Option<PartKind>,
}

/// What a section holds, which decides how it is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Short names, each with a die, which line up in columns.
    Dice,
    /// Longer names, whose die goes without saying if it is this one.
    Traits(Option<Die>),
    Abilities,
    Gear,
    /// One passage, with no name of its own.
    Prose,
    /// What helps for a while.
    Assets,
    Harms,
    /// Dice that are banked to be spent.
    Tokens,
    Records,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineState {
    Ready,
    /// Locked, broken, used up or spent.
    Unusable,
    /// It ends by itself within the scene.
    Passing,
}

/// What a player's character has to spend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Purse {
    pub amount: u32,
    /// Whatever else is banked: "hero d8", "1 advance".
    pub extras: Vec<String>,
}

impl SheetLine {
    pub(crate) fn new(section: Section, name: Name, key: SheetKey) -> Self {
        Self {
            section,
            name,
            noun: None,
            die: None,
            figure: None,
            detail: String::new(),
            sentence: None,
            cue: None,
            state: LineState::Ready,
            key,
        }
    }

    pub fn text(&self) -> String {
        match self.section.class {
            Class::Prose => self.detail.clone(),
            _ if let Some(words) = self.description() => format!("{} \"{words}\"", self.detailed()),
            _ => self.detailed(),
        }
    }

    /// What a piece of gear is, in words.
    pub fn description(&self) -> Option<&str> {
        self.sentence.as_deref().filter(|_| self.section.class == Class::Gear)
    }

    fn detailed(&self) -> String {
        match self.detail.is_empty() {
            true => self.brief(),
            false => format!("{} ({})", self.brief(), self.detail),
        }
    }

    /// The text, without an ability's workings, a description or the skills that go with a trait.
    pub fn short(&self) -> String {
        match self.section.class {
            Class::Abilities if self.state == LineState::Unusable && self.figure.is_none() => {
                format!("{} (locked)", self.name)
            }
            Class::Abilities | Class::Dice | Class::Traits(_) => self.brief(),
            Class::Gear => self.detailed(),
            _ => self.text(),
        }
    }

    /// The name, and the die or the figure.
    pub fn brief(&self) -> String {
        self.rating().map_or_else(|| self.name.to_string(), |it| format!("{} {it}", self.name))
    }

    /// The die or the figure, which is what `+` and `-` change.
    pub fn rating(&self) -> Option<&str> {
        self.figure.as_deref().or(self.die.map(Die::word))
    }
}

/// Everything that the character has, section by section.
pub fn lines(character: &Character) -> Vec<SheetLine> {
    character.stats.engine().sheet_lines(character, true)
}

/// What comes and goes in play and has a name: harms first, then boons.
pub fn conditions(character: &Character) -> Vec<SheetLine> {
    let mut lines = character.stats.engine().sheet_lines(character, false);
    lines.retain(|line| matches!(line.section.class, Class::Harms | Class::Assets));
    lines.sort_by_key(|line| line.section.class == Class::Assets);
    lines
}

pub fn harms(character: &Character) -> impl Iterator<Item = SheetLine> + use<> {
    conditions(character).into_iter().filter(|line| line.section.class == Class::Harms)
}

/// The abilities that would pay a point now, each with what it pays for.
pub fn cues(character: &Character) -> Vec<(Name, String)> {
    lines(character).into_iter().filter_map(|it| Some((it.name, it.cue?))).collect()
}

/// The lines gathered under their headings.
pub fn sections(character: &Character) -> Vec<(Section, Vec<SheetLine>)> {
    let lines = lines(character);
    lines
        .chunk_by(|a, b| a.section == b.section)
        .map(|it| (it[0].section.clone(), it.to_vec()))
        .collect()
}

pub fn purse(character: &Character) -> Option<Purse> {
    character.stats.engine().purse(character).filter(|_| character.is_player())
}

/// What a character has banked beside the points, which a GM character may have too.
pub fn purse_extras(character: &Character) -> Vec<String> {
    character.stats.engine().purse(character).map(|purse| purse.extras).unwrap_or_default()
}

/// The one die of a character who has no more than that.
pub fn own_die(character: &Character) -> Option<Die> {
    character.stats.engine().own_die(character)
}

/// One word of a name, if none of the `others` shares it: a player's first, and for anyone else the
/// second of two, as the first is so often a rank.
pub fn short_name<'a, 'o>(
    name: &'a str,
    is_player: bool,
    mut others: impl Iterator<Item = &'o str>,
) -> &'a str {
    let titles =
        "the old young little big mr mrs ms miss dr sir lady captain father sister brother";
    let is_title = |word: &str| {
        titles.split(' ').any(|it| it.eq_ignore_ascii_case(word.trim_end_matches('.')))
    };
    let word = match name.split(' ').collect::<Vec<_>>()[..] {
        [first, ..] if is_player && !is_title(first) => first,
        [_, second] => second,
        _ => name,
    };
    if word.chars().count() < 3 || others.any(|other| other.split(' ').any(|it| it == word)) {
        name
    } else {
        word
    }
}

/// "Thug ×3", or the name of one who is alone.
pub fn mob_name(mob: &[&Character]) -> String {
    match mob {
        [] => String::new(),
        [only] => only.name().to_string(),
        [first, ..] => format!("{} ×{}", first.name().stem_and_number().0, mob.len()),
    }
}

/// What keeps a character from acting as usual, if anything.
pub fn condition(character: &Character, terms: &Terms) -> Option<&'static str> {
    match (character.profile.status, character.profile.presence) {
        (Status::Dead, _) => Some("dead"),
        (Status::TakenOut, _) => Some(terms.out),
        (_, Presence::Away) => Some("away"),
        (_, Presence::Retired) => Some("retired"),
        (_, Presence::Offstage) => Some("offstage"),
        (_, Presence::Here) => character.profile.waits_in.map(|_| "elsewhere"),
    }
}

/// "crew, played by Sam, away".
pub fn about(character: &Character, terms: &Terms) -> String {
    let profile = &character.profile;
    let hidden =
        || profile.alias.as_ref().map_or("hidden".to_owned(), |alias| format!("hidden as {alias}"));
    let role = terms.role(profile.role).to_owned();
    let parts = [
        own_die(character).map(|die| die.to_string()),
        profile.player.as_ref().map(|player| format!("played by {player}")),
        condition(character, terms).map(str::to_owned),
        profile.hidden.then(hidden),
    ];
    parts.into_iter().flatten().fold(role, |about, part| about + ", " + &part)
}
