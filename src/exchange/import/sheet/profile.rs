//! Who a sheet is for, in any game, and the character that it comes to.

use std::mem::take;

use super::SheetReader;
use crate::{
    exchange::import::{
        ImportKind, Result,
        field::Field::{self, *},
        names::{is_persons_name, is_sentence, role},
        syntax::{is_nothing, meaning, parse_name, times, words},
        vocabulary::game_named,
    },
    table::{Draft, Id, Presence, Profile, Role, Status, Text, limits},
};

impl SheetReader {
    /// Takes what stands beside a name: "played by Sam", "ship", "x3".
    pub fn remark(&mut self, line: usize, remark: &str) {
        let (field, value) = match remark.split_at_checked(10) {
            Some(("played by " | "Played by ", player)) => (Player, player),
            _ => (Field::Role, remark),
        };
        if let Some(copies) = copies(remark) {
            self.copies = copies;
        } else if !remark.is_empty() && self.state(field, value).is_none() {
            self.keep(line, remark);
        }
    }

    /// Whether it names its player or its kind. That it is a ship does not say whose.
    pub fn says_whose(&self) -> bool {
        match self.stated_role {
            Some(Role::Ship) => self.has(Field::Role),
            Some(_) => true,
            None => {
                self.hidden != Some(true)
                    && !self.is_player_a_guess
                    && self.profile.player.as_deref().is_some_and(is_persons_name)
            }
        }
    }

    pub(super) fn state(&mut self, field: Field, value: &str) -> Option<()> {
        let profile = &mut self.profile;
        match (field, &*words(value).join(" ")) {
            (Player | Alias, _) if is_nothing(value) => {}
            (Player, _) if is_sentence(value) => return None,
            (Player, _) if profile.player.is_none() => profile.player = Some(parse_name(value)?),
            (Alias, _) if profile.alias.is_none() => profile.alias = Some(parse_name(value)?),
            (GameState, said) => self.evidence.stated = Some(game_named(said)?),
            (Field::Role, said) => self.stated_role = Some(role(said)?),
            (Mob, _) if self.stats.knows(field) => self.mob = Some(parse_name(value)?),
            (Hidden, said) => {
                self.hidden = Some(meaning(said, "yes true no false", [true, true, false, false])?)
            }
            (Field::Status, "active" | "alive") => profile.status = Status::Active,
            (Field::Status, "taken out" | "out") => profile.status = Status::TakenOut,
            (Field::Status, "dead" | "deceased") => profile.status = Status::Dead,
            (Field::Status | Field::Presence, said) => {
                let all = [Presence::Here, Presence::Away, Presence::Retired, Presence::Offstage];
                profile.presence = meaning(said, "here away retired offstage", all)?
            }
            _ => return None,
        }
        Some(())
    }

    pub fn draft(
        &mut self,
        kind: ImportKind,
        fallback_name: &str,
        mob: Option<Id>,
    ) -> Result<Draft> {
        let name = match &self.title {
            Some(title) => title.name.clone(),
            None => {
                self.doubt(0, "no name was found; give one after \"Name:\"");
                parse_name(fallback_name)
                    .filter(|it| !it.is("gm"))
                    .unwrap_or(self.profile.name.clone())
            }
        };
        let role = match (self.stats.role(self.stated_role, kind), kind) {
            (Role::Player, ImportKind::Npc) => Role::Major,
            (Role::Ship, ImportKind::Npc) => Role::GmShip,
            (role, _) => role,
        };
        if role.is_open() && self.hidden == Some(true) {
            self.doubt(0, "only the GM's characters can be hidden, so players see this one");
        }
        if let Some(doubt) = self.stats.doubt() {
            self.doubt(0, doubt);
        }
        // On a player's sheet an alias is a nickname.
        if let Some(alias) =
            self.profile.alias.take_if(|_| role.is_open() && self.stated_role.is_none())
        {
            self.keep(0, &format!("Alias: {alias}"));
            self.check()?;
        }
        let stats = self.stats.stats(&name, role, &self.seen, mob);
        let presence = match self.profile.presence {
            Presence::Away | Presence::Retired if role != Role::Player => Presence::Offstage,
            Presence::Offstage if role == Role::Player => Presence::Away,
            presence => presence,
        };
        let hidden =
            !role.is_open() && self.hidden.unwrap_or(Profile::new(name.clone(), role).hidden);
        let notes = Text::new(&self.notes).ok();
        Ok(Draft {
            profile: Profile { name, role, presence, hidden, notes, ..self.profile.clone() },
            stats,
            counters: take(&mut self.counters),
        })
    }
}

pub fn copies(remark: &str) -> Option<usize> {
    times(remark).map(|it| it as usize).filter(|it| (1..=limits::MOB).contains(it))
}
