//! What an audience may call each character, trait and secret.
//!
//! Invariant: visibility is read from the campaign as it stands now, and whatever cannot be resolved is hidden.

use serde::{Deserialize, Serialize};

use crate::history::Actor;
use crate::rules::{
    Campaign, Id, Mark, Name, Role,
    firefly::{DIFFICULTIES, DieLabel, PoolDie, Who},
    xx24::{Basis, RiskDie},
};

/// Who is looking, which decides what they may see. [`Actor`] is who is acting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Audience {
    Gm,
    Players,
}

impl Audience {
    /// Who can read what an actor types and is told.
    pub fn watching(actor: Actor) -> Self {
        match actor {
            Actor::Gm => Self::Gm,
            Actor::SharedScreen => Self::Players,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Presenter<'a> {
    pub(super) campaign: &'a Campaign,
    pub(super) audience: Audience,
}

struct Identity<'a> {
    name: &'a Name,
    alias: Option<&'a Name>,
    role: Role,
    hidden: bool,
}

impl<'a> Presenter<'a> {
    pub fn new(campaign: &'a Campaign, audience: Audience) -> Self {
        Self { campaign, audience }
    }

    pub fn is_gm(self) -> bool {
        self.audience == Audience::Gm
    }

    /// The character's name, or for a hidden one its alias or "Someone".
    pub fn name(self, who: Id) -> &'a str {
        match self.identity(who) {
            Some(it) if self.is_gm() || !it.hidden => it.name,
            Some(Identity { alias: Some(alias), .. }) => alias,
            _ => "Someone",
        }
    }

    /// The name in a word, for where there is little room. Only those whom the audience knows can make it longer.
    pub fn short_name(self, who: Id) -> &'a str {
        let others =
            self.campaign.characters.iter().filter(move |it| it.id != who && self.sees(it.id));
        super::sheet::short_name(
            self.name(who),
            self.campaign.characters.is_player(who),
            others.map(|it| &**it.name()),
        )
    }

    pub fn roller(self, who: Who) -> &'a str {
        who.map_or("The GM", |who| self.name(who))
    }

    /// Whether players know that the character exists.
    pub fn is_seen(self, who: Id) -> bool {
        self.identity(who).is_some_and(|it| !it.hidden)
    }

    /// Whether players may read the character's sheet.
    pub fn is_open(self, who: Id) -> bool {
        self.identity(who).is_some_and(|it| !it.hidden && it.role.is_open())
    }

    /// Whether this audience knows that the character exists.
    pub fn sees(self, who: Id) -> bool {
        self.is_gm() || self.is_seen(who)
    }

    /// Whether this audience may read the character's sheet.
    pub fn reads(self, who: Id) -> bool {
        self.is_gm() || self.is_open(who)
    }

    pub fn is_public(self, mark: Mark) -> bool {
        !self.campaign.is_secret(mark)
    }

    /// What a clock or scene trait is called now. The name that was `logged` may be the secret that a new one hides.
    pub fn thing<'n>(self, mark: Mark, logged: &'n str) -> &'n str
    where
        'a: 'n,
    {
        let last = || self.campaign.amendments.get(mark.id)?.text.as_deref();
        self.campaign.name_of(mark.id).map(|name| &**name).or_else(last).unwrap_or(logged)
    }

    /// What a Firefly die stands for, or nothing if that is not to be told.
    pub fn label(self, roller: Who, die: &PoolDie) -> String {
        match &die.label {
            DieLabel::Difficulty => DIFFICULTIES[die.die as usize].0.to_owned(),
            DieLabel::Scene(mark, name) if self.is_gm() || self.is_public(*mark) => {
                self.thing(*mark, name).to_owned()
            }
            DieLabel::Trait(owner, name) | DieLabel::Complication(owner, name)
                if self.sees(*owner) =>
            {
                match roller {
                    Some(roller) if roller == *owner => name.to_string(),
                    _ => format!("{}'s {name}", self.name(*owner)),
                }
            }
            DieLabel::Extra(owner) if self.sees(*owner) => self.name(*owner).to_owned(),
            _ => String::new(),
        }
    }

    /// What a 2400 die stands for.
    pub fn basis(self, roller: Id, die: &RiskDie) -> String {
        let basis = match &die.basis {
            Basis::Skill(name) | Basis::Help(Some(name))
                if self.sees(die.who.unwrap_or(roller)) =>
            {
                name
            }
            Basis::Skill(_) => "a skill",
            Basis::Help(_) => "help",
            Basis::Unskilled => "unskilled",
            Basis::Hindered => "hindered",
        };
        match die.who.filter(|&who| who != roller) {
            Some(ally) => format!("{basis} from {}", self.name(ally)),
            None => basis.to_owned(),
        }
    }

    fn identity(self, who: Id) -> Option<Identity<'a>> {
        let present = self.campaign.characters.get(who).map(|it| &it.profile);
        let present = present.map(|it| Identity {
            name: &it.name,
            alias: it.alias.as_ref(),
            role: it.role,
            hidden: it.hidden,
        });
        present.or_else(|| {
            let it = self.campaign.departed.get(who)?;
            Some(Identity {
                name: &it.name,
                alias: it.alias.as_ref(),
                role: it.role,
                hidden: it.hidden,
            })
        })
    }
}
