//! Who is in the story: what every character has, whichever the game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Departed, Id, List, Name, Presence, Profile, Refusal, Result, Role, RuleSet, Stats, Status,
    ValidationError, list::keyed, validate::Check,
};

pub type Cast = List<Character, Arc<Character>>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Character {
    pub id: Id,
    pub profile: Profile,
    pub stats: Stats,
}

keyed!(Character);

impl Character {
    pub fn name(&self) -> &Name {
        &self.profile.name
    }

    pub fn role(&self) -> Role {
        self.profile.role
    }

    pub fn is_player(&self) -> bool {
        self.role() == Role::Player
    }

    pub fn is_active(&self) -> bool {
        self.profile.status == Status::Active
    }

    /// In the live scene.
    pub fn is_here(&self) -> bool {
        self.is_present() && self.profile.waits_in.is_none()
    }

    /// In any running scene.
    pub fn is_present(&self) -> bool {
        self.profile.presence == Presence::Here
    }

    pub fn is_offstage(&self) -> bool {
        self.profile.presence == Presence::Offstage
    }

    /// Dead or retired.
    pub fn is_gone(&self) -> bool {
        self.profile.status == Status::Dead || self.profile.presence == Presence::Retired
    }

    /// Offstage, retired, dead or in another scene, and so folded away in lists.
    pub fn is_out_of_the_way(&self) -> bool {
        matches!(self.profile.presence, Presence::Offstage | Presence::Retired)
            || self.profile.status == Status::Dead
            || self.profile.waits_in.is_some()
    }

    /// A living player character whose player is at the table, in whichever scene.
    pub fn is_playing(&self) -> bool {
        self.is_player() && self.is_present() && self.profile.status != Status::Dead
    }

    /// One who is playing, and in the live scene.
    pub fn is_playing_here(&self) -> bool {
        self.is_playing() && self.is_here()
    }

    /// Who sits behind the character: its player, or its own name until one is given.
    pub fn player_name(&self) -> &Name {
        self.profile.player.as_ref().unwrap_or(self.name())
    }

    /// What the members of a mob have in common, and for anyone else their own id.
    pub fn group(&self) -> Id {
        self.stats.engine().mob(&self.stats).unwrap_or(self.id)
    }

    /// Whether these are one character, or of one mob. They share a turn too.
    pub fn rolls_with(&self, other: &Self) -> bool {
        self.id == other.id
            || (self.group() == other.group() && self.is_in_mob() && other.is_in_mob())
    }

    pub fn is_in_mob(&self) -> bool {
        self.stats.engine().mob(&self.stats).is_some()
    }

    pub fn departed(&self) -> Departed {
        let Profile { name, role, hidden, alias, .. } = self.profile.clone();
        Departed { id: self.id, name, role, hidden, alias }
    }

    /// Acting brings a GM character on stage, from wherever they were.
    pub(crate) fn enter(&mut self) {
        if !self.is_player() {
            self.profile.waits_in = None;
        }
        if self.profile.presence == Presence::Offstage {
            self.profile.presence = Presence::Here;
        }
    }
}

impl Stats {
    /// What a character starts with.
    pub fn new(rules: RuleSet, role: Role) -> Self {
        rules.game().new_stats(role)
    }

    /// An open sheet, without what only the GM knows of it.
    pub fn without_secrets(&self) -> Self {
        let mut stats = self.clone();
        self.engine().remove_secrets(&mut stats);
        stats
    }

    /// Renames a complication or hindrance, which is all that players see of a GM character's
    /// sheet.
    pub(super) fn rename_harm(&mut self, from: &Name, to: &Name) {
        let names = self.engine().harm_names(self);
        let to = to.numbered(|name| names.iter().any(|it| it.is(name) && !it.is(from)));
        names.into_iter().filter(|name| name.is(from)).for_each(|name| *name = to.clone());
    }
}

impl Cast {
    pub fn find(&self, who: Id) -> Result<&Character> {
        self.get(who).ok_or(Refusal::Gone)
    }

    pub(crate) fn find_mut(&mut self, who: Id) -> Result<&mut Character> {
        self.get_mut(who).ok_or(Refusal::Gone)
    }

    /// The character, if it is in a state to roll or lend, or was for a roll that is reopened.
    pub fn able(&self, who: Id) -> Result<&Character> {
        let character = self.find(who)?;
        if character.is_active() || character.profile.reopened.is_some() {
            Ok(character)
        } else {
            Err(Refusal::Unable { who, status: character.profile.status })
        }
    }

    /// The same, for picking up dice, which nobody does from another scene.
    pub fn able_here(&self, who: Id) -> Result<&Character> {
        let character = self.able(who)?;
        if character.profile.waits_in.is_some() && character.profile.reopened.is_none() {
            return Err(Refusal::Elsewhere { who });
        }
        Ok(character)
    }

    pub fn is_player(&self, who: Id) -> bool {
        self.get(who).is_some_and(Character::is_player)
    }

    /// The whole of a character's mob, or the character alone.
    pub fn mob<'a>(&'a self, of: &'a Character) -> impl Iterator<Item = &'a Character> + Clone {
        self.iter().filter(|it| it.rolls_with(of))
    }

    pub fn at_table(&self) -> impl Iterator<Item = &Character> {
        self.iter().filter(|character| character.is_playing_here())
    }
}

pub(crate) fn known(cast: &Cast, ids: impl IntoIterator<Item = Id>) -> Check {
    match ids.into_iter().find(|&id| cast.get(id).is_none()) {
        Some(id) => {
            Err(ValidationError::new(format!("no character has the id {id}"), format!("\"{id}\"")))
        }
        None => Ok(()),
    }
}
