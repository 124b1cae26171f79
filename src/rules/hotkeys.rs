//! The key that stands for each character, scene trait and part of a sheet.
//!
//! Invariant: a key stays with its holder for as long as the holder is in play, so the keys are
//! part of the campaign. They are handed out here alone, and a file's mistakes are mended here too.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{
    Campaign, Character, Edit, Event, Game, Id, List, Name, firefly, fold, is_default, list::keyed,
    xx24,
};

const PLAYERS: &str = "123456789";
/// The capitals that are no key of the GM's screen, nor a slip away from one that does harm.
const OTHERS: &str = "ABCEFGHIJKLMOQXYZ";

pub type Hotkeys = List<KeySet>;

/// The keys of one character and its sheet, or of one scene trait.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeySet {
    pub id: Id,
    #[serde(default, skip_serializing_if = "is_default")]
    pub key: Option<char>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub parts: Vec<(PartKind, Name, char)>,
}

keyed!(KeySet);

/// Something that a character has, and that a roll or a move can name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub owner: Id,
    pub kind: PartKind,
    pub name: Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PartKind {
    Trait,
    Asset,
    Trigger,
    Harm,
    Item,
    Defence,
    Risk,
}

/// Something in play that should have a key.
pub(super) struct Claim<'a> {
    pub id: Id,
    /// `None` for the character or scene trait itself.
    pub part: Option<PartKind>,
    pub name: &'a Name,
    pub alphabet: Alphabet,
}

#[derive(Clone, Copy)]
pub(super) struct Alphabet {
    pub keys: &'static str,
    /// Each character has the whole of it; otherwise the table shares it.
    pub is_own: bool,
    /// A name's initials are tried first.
    pub by_initial: bool,
}

impl Part {
    pub fn new(owner: Id, kind: PartKind, name: Name) -> Self {
        Self { owner, kind, name }
    }
}

impl Hotkeys {
    pub fn of(&self, id: Id) -> Option<char> {
        self.get(id)?.key
    }

    pub fn of_part(&self, owner: Id, kind: PartKind, name: &Name) -> Option<char> {
        let mut parts = self.get(owner)?.parts.iter();
        parts.find(|it| it.0 == kind && it.1.is(name)).map(|it| it.2)
    }
}

impl Campaign {
    /// The saved keys, or for a campaign of format 1, which has none, those that it will be given.
    pub fn current_hotkeys(&self) -> Hotkeys {
        if self.hotkeys.is_empty() { self.granted_hotkeys() } else { self.hotkeys.clone() }
    }

    /// For a change that no action made, such as a hand edit or a revert.
    pub fn mend_hotkeys(&mut self) {
        if !self.hotkeys.is_empty() {
            self.hotkeys = self.granted_hotkeys();
        }
    }

    /// The keys as they should be: those that still hold, and new ones for what has none.
    fn granted_hotkeys(&self) -> Hotkeys {
        let mut groups = HashSet::new();
        let holders = self.characters.iter().filter(|it| self.is_in_play(it));
        let mut holders: Vec<&Character> = holders.collect();
        // A mob claims once, through a member who has its key if one does.
        holders.sort_by_key(|it| self.hotkeys.of(it.id).is_none());
        let claim = |it: &&'_ Character| groups.insert(it.group());
        let leaders: Vec<&Character> = holders.iter().copied().filter(claim).collect();
        let mut keys = self.grant(leaders.iter().copied().map(own_claim).collect());
        let by_group: BTreeMap<Id, KeySet> =
            leaders.iter().filter_map(|it| Some((it.group(), keys.get(&it.id)?.clone()))).collect();
        holders.retain(|it| by_group.contains_key(&it.group()));
        holders.sort_by_key(|it| it.id);
        keys = self.grant(match &self.game {
            Game::Firefly(_) => firefly::claims(self.running_traits(), &holders),
            Game::Xx24(_) => xx24::claims(&holders),
        });
        for holder in holders {
            let set =
                keys.entry(holder.id).or_insert(KeySet { id: holder.id, ..KeySet::default() });
            set.key = by_group[&holder.group()].key;
        }
        keys.into_values().collect()
    }

    /// Brings the keys up to date with what has just happened.
    pub(super) fn update_hotkeys(&mut self, events: &[Event]) {
        for event in events {
            match event {
                Event::Sheet { who, name, edit: Edit::Renamed(to) } => {
                    let parts = self.hotkeys.get_mut(*who).into_iter().flat_map(|it| &mut it.parts);
                    let renamed: Vec<_> = parts
                        .filter(|it| it.1.is(name))
                        .map(|it| (it.0, to.clone(), it.2))
                        .collect();
                    self.hotkeys
                        .get_mut(*who)
                        .into_iter()
                        .for_each(|it| it.parts.extend(renamed.clone()));
                }
                Event::Episode { .. } => {
                    self.characters
                        .iter()
                        .filter(|it| it.is_gone())
                        .for_each(|it| drop(self.hotkeys.take(it.id)));
                }
                _ => {}
            }
        }
        self.hotkeys = self.granted_hotkeys();
    }

    fn is_in_play(&self, character: &Character) -> bool {
        let keeps_key = self.hotkeys.of(character.id).is_some();
        (character.is_player() || character.is_present()) && (keeps_key || !character.is_gone())
    }

    /// Those who have a key keep it; then the rest take what is free.
    fn grant(&self, claims: Vec<Claim<'_>>) -> BTreeMap<Id, KeySet> {
        let mut taken = HashSet::new();
        let mut take = |claim: &Claim<'_>, key: char| {
            claim.alphabet.keys.contains(key)
                && taken.insert((claim.alphabet.is_own.then_some(claim.id), key))
        };
        let held = |claim: &Claim<'_>| match claim.part {
            Some(kind) => self.hotkeys.of_part(claim.id, kind, claim.name),
            None => self.hotkeys.of(claim.id),
        };
        let kept: Vec<_> =
            claims.iter().map(|claim| held(claim).filter(|&key| take(claim, key))).collect();
        let mut sets = BTreeMap::<Id, KeySet>::new();
        // Alphabets that have run out, which the rest of a crowd need not go through again.
        let mut spent = Vec::new();
        for (claim, kept) in claims.iter().zip(kept) {
            let alphabet = (claim.alphabet.is_own.then_some(claim.id), claim.alphabet.keys);
            if kept.is_none() && spent.contains(&alphabet) {
                continue;
            }
            let Some(key) = kept.or_else(|| claim.wishes().find(|&key| take(claim, key))) else {
                spent.push(alphabet);
                continue;
            };
            let set = sets.entry(claim.id).or_insert(KeySet { id: claim.id, ..KeySet::default() });
            match claim.part {
                Some(kind) => set.parts.push((kind, claim.name.clone(), key)),
                None => set.key = Some(key),
            }
        }
        sets
    }
}

impl Claim<'_> {
    fn wishes(&self) -> impl Iterator<Item = char> {
        let name = if self.alphabet.by_initial { fold(self.name) } else { String::new() };
        let words: Vec<&str> = name.split(' ').filter(|word| *word != "the").collect();
        let initials = words.iter().filter_map(|word| word.chars().next());
        let letters: Vec<char> =
            initials.chain(words.concat().chars()).filter(char::is_ascii_lowercase).collect();
        letters
            .into_iter()
            .flat_map(|it| [it, it.to_ascii_uppercase()])
            .chain(self.alphabet.keys.chars())
    }
}

fn own_claim(character: &Character) -> Claim<'_> {
    let keys = if character.is_player() { PLAYERS } else { OTHERS };
    let alphabet = Alphabet { keys, is_own: false, by_initial: !character.is_player() };
    Claim { id: character.id, part: None, name: character.name(), alphabet }
}
