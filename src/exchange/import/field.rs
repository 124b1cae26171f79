//! The words that head a part of a sheet: before a colon, on their own line or above a column.

use std::{collections::HashMap, mem::replace, sync::LazyLock};

use super::{
    list::rated,
    syntax::{die, is_among, split_head, words},
    vocabulary::is_rating,
};
use crate::table::{RuleSet, lexer::Syntax};
use Field::*;

macro_rules! fields {
    ($($field:ident $spellings:literal)*) => {
        #[derive(Clone, Copy, PartialEq, PartialOrd)]
        pub enum Field { $($field),* }

        static SPELLINGS: LazyLock<HashMap<&str, Field>> = LazyLock::new(|| {
            let all = [$(($field, $spellings)),*].into_iter();
            all.flat_map(|(field, all)| all.split('|').map(move |it| (it, field))).collect()
        });
    };
}

// Each in the singular, and each game's together. `Aside` is what a sheet has no place for.
fields! {
    Name "name|character|character name|full name|pc|pc name|npc|npc name|crewmember|crew member|\
          ship name"
    Ship "ship|starship|vessel"
    GameState "game"
    Role "kind|type|role"
    Player "player|player name|played by"
    Status "status"
    Presence "presence"
    Hidden "hidden"
    Alias "alias"
    Notes "note|gm note|gm s note"
    // Never in the singular, which may be the name of a trigger.
    Counters "counters"
    Aside "age|height|weight|pronoun|gender|concept|description|background|backstory|history|bio|\
           biography|appearance|personality|relationship|quote|level|xp|class|tag|id|row|page|\
           total|date|year|session|rank|crew|home|value|language|stress|trauma|goal|\
           category|average|episode"

    Attributes "attribute|stat|ship attribute"
    Skills "skill|skilled in|skilled at"
    Specialties "specialty|speciality|skill specialty"
    Distinctions "distinction|ship distinction"
    Signatures "signature|signature asset|sig asset"
    Traits "trait|talent"
    Highlights "highlight|highlighted|highlighted skill"
    Triggers "trigger|sfx"
    Assets "asset"
    Complications "complication"
    Boosts "in effect"
    HeroDice "hero die|hero dice|big damn hero die|big damn hero dice"
    Points "plot point|pp"
    Guide "episode guide"
    Callback "callback"
    OwnDie "die"
    Mob "mob"

    Origin "origin"
    Abilities "ability|special ability|perks|powers"
    PackDice "pack die|pack dice"
    Gear "gear|item|equipment|inventory|weapon|armor|armour|cybernetic|tool"
    Credits "credit|cred|money"
    Advances "advance|skill increase"
    Hindrances "hindrance|hinderance|injury|condition"
    Behaviour "behaviour|behavior"
    Quirk "quirk"
    Defences "defence|defense"
    Risks "risk"
    Functions "function"
    Upgrades "upgrade"
}

impl Field {
    /// Also "Distinction 2", "Untrained Skills (d4)" and "Distinctions & Triggers".
    pub fn of(text: &str) -> Option<Self> {
        if text.len() > 40 || text.starts_with('"') {
            return None;
        }
        let mut words = words(text);
        if words.is_empty() {
            return text.contains('₡').then_some(Credits);
        }
        words.pop_if(|last| is_among(last, "1 2 3 4 5 s"));
        let spelt = |said: &str| {
            let singular = said.strip_suffix("ies").map(|stem| format!("{stem}y"));
            let forms = [Some(said), said.strip_suffix('s'), singular.as_deref()];
            forms.into_iter().flatten().find_map(|form| SPELLINGS.get(form).copied())
        };
        spelt(&words.join(" ")).or_else(|| {
            if let Some(at @ 1..) = words.iter().position(|it| die(it).is_some()) {
                words.truncate(at)
            }
            words.retain(|it| die(it).is_none() && !is_among(it, "and trained untrained core"));
            let first = words.first().filter(|_| words.iter().all(|it| spelt(it).is_some()));
            spelt(&words.join(" ")).or_else(|| spelt(first?)).filter(|it| it.lists_traits())
        })
    }

    /// The field that a line starts with, as it is written, and what follows it.
    pub fn split(text: &str) -> Option<(Self, &str, &str)> {
        let marked = split_head(text).and_then(|(head, rest)| Some((Self::of(head)?, head, rest)));
        let alone = || Self::of(text).filter(|_| !text.starts_with('₡')).map(|it| (it, text, ""));
        // "Plot points 3", "GEAR comm" and "Skills Fly d8", but not "Trigger Happy d8".
        let unmarked = |(at, _)| {
            let (head, rest) = (&text[..at], text[at..].trim());
            let (field, next) = (Self::of(head)?, rest.split(' ').next()?);
            let is_word = next.contains(char::is_lowercase) && die(next).is_none();
            let is_count = matches!(field, Points | Credits) && rest.ends_with(char::is_numeric);
            let is_list = field.lists_traits()
                && (head.ends_with(['s', 'S']) || head.contains(' '))
                && (rest.starts_with(char::is_uppercase) || head.ends_with(" in"));
            (is_count || is_list || (is_word && !head.contains(char::is_lowercase)))
                .then_some((field, head, rest))
        };
        let unmarked = || text.match_indices(' ').take(4).filter_map(unmarked).last();
        marked.or_else(alone).or_else(unmarked)
    }

    /// Splits "Credits: 3 | Gear: comm" before each field.
    pub fn runs(text: &str) -> Vec<&str> {
        if Self::split(text).is_none_or(|(field, ..)| field.is_free_text()) {
            return vec![text];
        }
        let (mut runs, mut start, mut after_colon) = (Vec::new(), 0, 0);
        for (colon, _) in Syntax::Sheet.top_level(text).filter(|&(_, c)| c == ':') {
            let from = replace(&mut after_colon, colon + 1);
            let spaces = text[from..colon].trim_end().rmatch_indices(' ').take(3);
            let is_start = |&at: &usize| {
                from > 0
                    && at > from + 1
                    && text[at..].starts_with(char::is_alphabetic)
                    && rated(&text[at..colon]).is_none()
            };
            let starts = spaces.map(|it| from + it.0 + 1).filter(is_start);
            if let Some((at, field)) =
                starts.filter_map(|at| Some((at, Self::of(&text[at..colon])?))).last()
            {
                runs.push(text[start..at].trim_end_matches(|c| " |,;.·•/-".contains(c)));
                start = at;
                if field.is_free_text() {
                    break;
                }
            }
        }
        runs.push(&text[start..]);
        runs
    }

    pub fn lists_traits(self) -> bool {
        matches!(self, Attributes | Skills | Specialties | Distinctions | Signatures | Highlights)
    }

    /// Whether it belongs to the trait above, whose list then goes on.
    pub fn is_subordinate(self) -> bool {
        matches!(self, Highlights | Triggers)
    }

    /// Whether only some games' sheets have it.
    pub fn is_a_games_own(self) -> bool {
        RuleSet::ALL.iter().any(|rules| rules.game().owns_field(self))
    }

    pub fn is_of_profile(self) -> bool {
        (GameState..=Alias).contains(&self)
    }

    pub fn is_free_text(self) -> bool {
        matches!(self, Notes | Aside | Abilities | Triggers | Behaviour | Quirk)
    }
}

pub fn names_die(heading: &str) -> bool {
    Field::of(heading) != Some(HeroDice)
        && words(heading).iter().any(|it| is_among(it, "die rating"))
}

pub fn is_column(text: &str) -> bool {
    Field::of(text).is_some_and(|it| !matches!(it, Name | Aside | Abilities | Notes | OwnDie))
        || is_rating(text)
}
