//! Who sits at the seats: each person's characters and notes.

use super::register::Register;
use crate::{
    campaign::view::{Person, PersonView, PrivateNote, Ticket, View},
    table::{Character, Id},
};

impl Register {
    /// Nobody who has a seat or a note is this person.
    pub fn new_person(&self) -> Person {
        Person(self.people().map(|(person, _)| person.0).max().unwrap_or(0) + 1)
    }

    /// A file that knows no people has one for each character, as its notes were the character's.
    pub fn with_people(mut self) -> Self {
        let of = |who: Id| Person(u64::from(who.0) + 1);
        for (_, seat) in self.seats.iter_mut().filter(|(_, seat)| seat.person == Person::NOBODY) {
            seat.person = seat.who.map_or(Person::NOBODY, of);
        }
        for note in self.notes.iter_mut().filter(|note| note.person == Person::NOBODY) {
            note.person = of(note.who);
        }
        self
    }

    pub fn notes_of(&self, person: Person) -> impl Iterator<Item = &PrivateNote> {
        self.notes.iter().filter(move |note| note.person == person)
    }

    /// What a seat plays, with those in the live scene first. The dead and the retired are left out
    /// once it has anyone else.
    pub fn characters<'v>(&self, view: &'v View, seat: Ticket) -> Vec<&'v Character> {
        let mut own = seat.who.map_or_else(Vec::new, |first| self.played_with(view, first));
        if own.iter().any(|character| !character.is_gone()) {
            own.retain(|character| !character.is_gone());
        }
        own.sort_by_key(|character| !character.is_playing_here());
        own
    }

    /// Everyone who has a seat or has left notes, for the GM.
    pub fn people_in(&self, view: &View) -> Vec<PersonView> {
        let mut people: Vec<PersonView> = Vec::new();
        for (person, first) in self.people() {
            if people.iter().all(|known| known.person != person) {
                let own = self.played_with(view, first);
                let (gone, living): (Vec<_>, Vec<_>) = own.iter().partition(|it| it.is_gone());
                let ids = |all: Vec<&&Character>| all.iter().map(|it| it.id).collect();
                people.push(PersonView { person, first, living: ids(living), gone: ids(gone) });
            }
        }
        people
    }

    /// Whom a new character replaces, if there is only one whom it could.
    pub fn predecessor(&self, view: &View, newcomer: &Character) -> Option<Id> {
        let is_claimed = self.successors.iter().any(|&(_, new)| new == newcomer.id)
            || self.seats.iter().any(|(_, seat)| seat.who == Some(newcomer.id))
            || self.played_with(view, newcomer.id).len() > 1;
        let is_replaced = |who: Id| {
            self.successors.iter().any(|&(old, new)| old == who && view.cast.get(new).is_some())
        };
        let could_be = |old: &&Character| {
            old.is_player()
                && old.is_gone()
                && old.id < newcomer.id
                && (old.profile.player.is_none() || newcomer.profile.player.is_none())
                && self.played_with(view, old.id).iter().all(|own| own.is_gone())
                && !is_replaced(old.id)
        };
        match view.cast.iter().filter(could_be).collect::<Vec<_>>()[..] {
            [only] if !is_claimed => Some(only.id),
            _ => None,
        }
    }

    /// Each character has one successor at most, and one predecessor.
    pub fn succeed(&mut self, old: Id, new: Id) {
        self.successors.retain(|&(first, second)| first != old && second != new);
        self.successors.push((old, new));
    }

    /// Each with a character that they picked. Seats come first, and a person may be repeated.
    fn people(&self) -> impl Iterator<Item = (Person, Id)> {
        let seated = self.seats.iter().filter_map(|(_, seat)| Some((seat.person, seat.who?)));
        seated.chain(self.notes.iter().map(|note| (note.person, note.who)))
    }

    /// A character, its replacements, and any others that have the same player's name.
    fn played_with<'v>(&self, view: &'v View, first: Id) -> Vec<&'v Character> {
        let next = |&old: &Id| self.successors.iter().find(|it| it.0 == old).map(|it| it.1);
        // A file that was edited by hand could hold a loop.
        let line = std::iter::successors(Some(first), next).take(self.successors.len() + 1);
        let line: Vec<&Character> =
            line.filter_map(|who| view.cast.get(who)).filter(|it| it.is_player()).collect();
        let is_theirs =
            |other: &Character| line.iter().any(|own| own.player_name().is(other.player_name()));
        view.cast.iter().filter(|other| other.is_player() && is_theirs(other)).collect()
    }
}
