//! The rulebook's sets of traits, as a sheet labels and lays them out.

use std::{collections::HashMap, sync::Arc};

use crate::{
    exchange::import::{
        field::Field,
        spelling::{spell_name, spell_skill},
        syntax::{bare_die, quoted, words},
        vocabulary::Vocabulary,
    },
    games::cortex::{FireflySet, Rulebook, Trait, singular},
    table::{Die, Name, fold},
};
use FireflySet::{Attribute, Distinction, Signature, Skill, Specialty};

/// What is a set in any Prime game that has it, and so is nobody's name and no aside.
const CUSTOMARY: [&str; 12] = [
    "Abilities",
    "Affiliations",
    "Approaches",
    "Gear",
    "Powers",
    "Relationships",
    "Reputations",
    "Resources",
    "Roles",
    "Skills",
    "Talents",
    "Values",
];

#[derive(Clone)]
pub struct Set {
    pub name: Name,
    /// The set of Firefly's that it is written like.
    pub kind: FireflySet,
    /// Of a trait that is written with none.
    pub die: Option<Die>,
}

pub struct Sets {
    pub book: Arc<Rulebook>,
    /// In Prime, the game's and then the customary ones. A field has its set's place here.
    labelled: Vec<Name>,
}

impl Sets {
    pub fn new(book: Arc<Rulebook>) -> Self {
        let own = book.sets.iter().map(|set| set.name.clone());
        let all = own.chain(CUSTOMARY.map(Name::fixed)).filter(|_| book.is_prime());
        Self { labelled: all.collect(), book }
    }

    /// Whether or not the game has it.
    pub fn named(&self, name: &Name) -> Set {
        let (rules, fireflys) = (self.book.set(name), FireflySet::named(name));
        let has_specialties = || self.book.set(&Specialty.rules().name).is_some();
        let kind = match (rules.filter(|_| self.book.is_prime()), fireflys) {
            (Some(set), _) if set.hinder => Distinction,
            (Some(set), _) if set.with_skills => Specialty,
            (_, Some(kind)) => kind,
            (Some(set), _) if set.is_common() && has_specialties() => Skill,
            (Some(set), _) if set.is_common() => Attribute,
            _ => Signature,
        };
        match rules.or(fireflys.map(FireflySet::rules)) {
            Some(set) => Set { name: set.name.clone(), kind, die: set.die },
            None => Set { name: name.clone(), kind, die: None },
        }
    }

    /// Where a trait goes that only its layout shows the kind of.
    pub fn of_kind(&self, kind: FireflySet) -> Set {
        let hinders = self.book.sets.iter().find(|set| set.hinder && kind == Distinction);
        self.named(&hinders.unwrap_or(kind.rules()).name)
    }

    pub fn of_field(&self, field: Field) -> Option<Set> {
        use Field::*;
        if let ListedSet(place) | NamedSet(place) = field {
            return Some(self.named(self.labelled.get(place)?));
        }
        let fields = [Attributes, Skills, Specialties, Distinctions, Signatures, Traits];
        let place = fields.iter().position(|&it| it == field)?;
        Some(self.named(&FireflySet::ALL[place].into()))
    }

    /// A trait that needs no label, in the spelling that the rules use.
    pub fn standard(&self, text: &str) -> Option<(Set, Name)> {
        let (set, name) = match self.book.is_prime() {
            true => self.book.listed(text)?,
            false => self.book.listed(fireflys_word(text)?)?,
        };
        Some((self.named(&set.name), name.clone()))
    }

    pub fn is_standard(&self, text: &str, kind: FireflySet) -> bool {
        self.standard(text).is_some_and(|(set, _)| set.kind == kind)
    }

    /// "Bold 8 Quick 6" as "Bold d8 Quick d6", which any game reads.
    pub fn with_dice_marked(&self, text: &str) -> String {
        let mut words: Vec<String> = text.split(' ').map(str::to_owned).collect();
        for at in (1..words.len()).filter(|_| self.book.is_prime() && !text.contains('"')) {
            let is_next = words.get(at + 1).is_some_and(|next| self.book.listed(next).is_some());
            if is_next && bare_die(&words[at]).is_some() {
                words[at].insert(0, 'd');
            }
        }
        words.join(" ")
    }

    pub fn vocabulary(&self) -> Vocabulary {
        if !self.book.is_prime() {
            return Vocabulary::default();
        }
        let mut labels = HashMap::new();
        // Backwards, so that the game's own have the last word.
        for (place, name) in self.labelled.iter().enumerate().rev() {
            let field = match self.named(name).kind {
                Attribute | Skill => Field::ListedSet(place),
                _ => Field::NamedSet(place),
            };
            let mut spellings = vec![name.to_string()];
            if place < self.book.sets.len() {
                spellings.extend([singular(name), format!("{name}s")]);
            }
            let spellings = spellings.iter().filter(|it| !is_reserved(it));
            labels.extend(spellings.map(|it| (words(it).join(" "), field)));
        }
        let others = [
            ("stress", Field::Stress),
            ("stresses", Field::Stress),
            ("stress tracks", Field::Stress),
            ("trauma", Field::Trauma),
            ("traumas", Field::Trauma),
            ("limit", Field::Triggers),
            ("limits", Field::Triggers),
            ("sfx limits", Field::Triggers),
            ("sfx and limits", Field::Triggers),
            ("special effects", Field::Triggers),
        ];
        labels.extend(others.map(|(label, field)| (label.to_owned(), field)));
        let common = || self.book.sets.iter().filter(|set| set.is_common());
        let tracks = self
            .book
            .stress
            .iter()
            .flat_map(|it| ["", " stress", " trauma"].map(|kind| format!("{it}{kind}")));
        Vocabulary {
            labels,
            listed: common().flat_map(|set| set.listed()).cloned().collect(),
            attributes: common().next().map(|set| set.traits.clone()).unwrap_or_default(),
            tracks: tracks.filter_map(|name| Name::new(&name).ok()).collect(),
        }
    }

    /// A set's name as a label, in quotes unless it is known as one.
    pub fn spell_label(&self, set: &Name, vocabulary: &Vocabulary) -> String {
        let known = vocabulary.field(set).and_then(|field| self.of_field(field));
        let is_plain = known.is_some_and(|known| known.name == *set) && spell_name(set) == **set;
        if is_plain { set.to_string() } else { quoted(set) }
    }

    /// A trait's name, in quotes if it would be taken for a standard one that it is not.
    pub fn spell_trait(&self, Trait { set, name, .. }: &Trait) -> String {
        let is_other = |(usual, spelt): (Set, Name)| (&usual.name, &spelt) != (set, name);
        match self.named(set).kind {
            _ if self.standard(name).is_some_and(is_other) => quoted(name),
            Skill | Attribute => spell_skill(name),
            // It would be taken for stress or trauma.
            FireflySet::Trait
                if self.book.stress.iter().any(|it| fold(name).starts_with(&fold(it))) =>
            {
                quoted(name)
            }
            _ => spell_name(name),
        }
    }
}

/// Whether every sheet needs this label for something else.
fn is_reserved(label: &str) -> bool {
    use Field::*;
    Field::of(label).is_some_and(|field| match field {
        Role => label.eq_ignore_ascii_case("kind"),
        Aside | Assets | Traits => false,
        Highlights => true,
        _ => field < Origin && !field.lists_traits(),
    })
}

/// Each of Firefly's attributes and skills is a short word, which rules out most text cheaply.
pub fn fireflys_word(text: &str) -> Option<&str> {
    let text = if text.eq_ignore_ascii_case("labour") { "Labor" } else { text };
    (text.len() < 10 && text.bytes().all(|it| it.is_ascii_alphabetic())).then_some(text)
}
