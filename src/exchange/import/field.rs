//! The words that head a part of a sheet: before a colon, on their own line or above a column.

use std::{collections::HashMap, mem::replace, sync::LazyLock};

use super::{
    list::rated,
    names::role,
    syntax::{die, is_among, split_head, words},
    vocabulary::Vocabulary,
};
use crate::table::{RuleSet, lexer::Syntax};
use Field::*;

macro_rules! fields {
    ($($field:ident $spellings:literal)*) => {
        #[derive(Clone, Copy, PartialEq, PartialOrd)]
        pub enum Field {
            $($field,)*
            // Only a campaign's own `Vocabulary` has words for the rest.
            Stress,
            Trauma,
            /// A set of traits that everyone has, by its place among the game's.
            ListedSet(usize),
            /// One whose traits each player names.
            NamedSet(usize),
        }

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
    /// By the words that any game knows.
    pub fn of(text: &str) -> Option<Self> {
        Vocabulary::default().field(text)
    }

    /// The same, for the field that a line starts with.
    pub fn split(text: &str) -> Option<(Self, &str, &str)> {
        Vocabulary::default().split(text)
    }

    pub fn lists_traits(self) -> bool {
        matches!(self, Attributes | Skills | Specialties | Distinctions | Signatures | Highlights)
            || self.is_set()
    }

    pub fn is_set(self) -> bool {
        matches!(self, ListedSet(_) | NamedSet(_))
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

impl Vocabulary {
    /// Also "Distinction 2", "Untrained Skills (d4)" and "Distinctions & Triggers".
    pub fn field(&self, text: &str) -> Option<Field> {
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
            let usual = || forms.into_iter().flatten().find_map(|form| SPELLINGS.get(form));
            self.labels.get(said).or_else(usual).copied()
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
    pub fn split<'t>(&self, text: &'t str) -> Option<(Field, &'t str, &'t str)> {
        // "Power: d8" is a trait where the game lists one so called.
        if !self.listed.is_empty() && rated(text).is_some_and(|it| self.lists(it.head)) {
            return None;
        }
        let marked =
            split_head(text).and_then(|(head, rest)| Some((self.field(head)?, head, rest)));
        // The 2 of "Plot points 2" is an amount, unlike that of "Distinction 2".
        let is_amount =
            |field| text.starts_with('₡') || field == Points && text.ends_with(char::is_numeric);
        let alone = || self.field(text).filter(|&it| !is_amount(it)).map(|it| (it, text, ""));
        // "Plot points 3", "GEAR comm" and "Skills Fly d8", but not "Trigger Happy d8".
        let unmarked = |(at, _)| {
            let (head, rest) = (&text[..at], text[at..].trim());
            let (field, next) = (self.field(head)?, rest.split(' ').next()?);
            let is_word = next.contains(char::is_lowercase) && die(next).is_none();
            let is_count = matches!(field, Points | Credits) && rest.ends_with(char::is_numeric);
            let is_list = field.lists_traits()
                && (head.ends_with(['s', 'S']) || head.contains(' '))
                && (rest.starts_with(char::is_uppercase) || head.ends_with(" in"));
            (is_count || is_list || (is_word && !head.contains(char::is_lowercase)))
                .then_some((field, head, rest))
        };
        let unmarked = || text.match_indices(' ').take(4).filter_map(unmarked).last();
        match marked.or_else(alone).or_else(unmarked)? {
            // "Role: major", in a game that has a set of Roles.
            (_, head, rest) if Field::of(head) == Some(Role) && role(rest).is_some() => {
                Some((Role, head, rest))
            }
            found => Some(found),
        }
    }

    /// Splits "Credits: 3 | Gear: comm" before each field.
    pub fn runs<'t>(&self, text: &'t str) -> Vec<&'t str> {
        if self.split(text).is_none_or(|(field, ..)| field.is_free_text()) {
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
                starts.filter_map(|at| Some((at, self.field(&text[at..colon])?))).last()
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

    /// What a cell that heads a column is. A trait may have a field's name.
    pub fn column(&self, heading: &str) -> Option<Field> {
        self.field(heading).filter(|_| !self.lists(heading))
    }

    pub fn is_column(&self, text: &str) -> bool {
        let is_of_sheet = |field| !matches!(field, Name | Aside | Abilities | Notes | OwnDie);
        self.field(text).is_some_and(is_of_sheet) || self.is_rating(text)
    }
}

pub fn names_die(heading: &str) -> bool {
    Field::of(heading) != Some(HeroDice)
        && words(heading).iter().any(|it| is_among(it, "die rating"))
}
