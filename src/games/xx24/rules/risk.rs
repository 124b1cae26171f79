//! The open roll: its dice, its outcome, its odds, and what it would do to each who shares it.

use serde::{Deserialize, Serialize};

use super::{Aid, Attempt, Bands, Odds, Outcome, Refusal, SHAKEN, Severity, member, members};
use crate::table::{
    self, AnyDie, Cast, Die, Id, Name, Packs, Result, Role, ValidationError,
    faces::check_faces,
    is_default, known, limits,
    validate::{Check, at_most},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, remote = "Self")]
pub struct Risk {
    pub who: Id,
    /// The skill die first, then the help.
    pub dice: Vec<RiskDie>,
    /// `None` while the risk is only announced.
    #[serde(default, skip_serializing_if = "is_default")]
    pub faces: Option<Vec<u16>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub risking: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub against: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub battle: bool,
    /// What is at stake, settled when the risk is announced.
    #[serde(default, skip_serializing_if = "is_default")]
    pub severity: Option<Severity>,
    /// As the packs had them when it was announced.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bands: Bands,
    /// The opponent from whose sheet the words come, or whom they name. They are as secret as it
    /// is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub posed_by: Option<Id>,
    /// In a battle, everyone who was there when it began.
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Vec<Id>,
    /// What has been decided for those who share the risk.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fates: Vec<SharerFate>,
    /// The success has been spent on the opponent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub struck: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RiskDie {
    /// Nobody's, for help that brings no one into the risk.
    pub who: Option<Id>,
    #[serde(deserialize_with = "AnyDie::deserialize")]
    pub die: Die,
    pub basis: Basis,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Basis {
    Skill(Name),
    Unskilled,
    Hindered,
    Help(Option<Name>),
    /// One of this ship's.
    Function(Id, Name),
    PackDie(Name),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SharerFate {
    pub who: Id,
    pub fate: Fate,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Suffers,
    Hindered(Name),
    Spared,
    /// Turned the blow by breaking this item.
    Broke(Name),
    /// The same with a harmless item, which leaves no hindrance.
    BrokeHarmlessly(Name),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Consequence {
    Death,
    Hindrance(Name),
    /// Only logged: in full, or a lesser form of it.
    Narrated {
        full: bool,
    },
}

impl Consequence {
    /// It is no worse than what breaking an ordinary item leaves.
    pub fn is_shaken(&self) -> bool {
        matches!(self, Self::Hindrance(name) if name.is(SHAKEN))
    }
}

impl Risk {
    /// The announced roll that an attempt comes to.
    pub fn new(attempt: &Attempt, cast: &Cast, packs: &Packs) -> Result<Self> {
        let Attempt { who, skill, hindered, aid, risking, against, battle, .. } = attempt.clone();
        if let Some(opponent) = against.filter(|&opponent| cast.is_player(opponent)) {
            return Err(table::Refusal::NotForPlayers { who: opponent });
        }
        let dice = vec![skill_die(cast, who, skill, hindered)?];
        let poses = |words: &Name| {
            let posers =
                members(cast).filter(|it| it.sheet.risks.iter().any(|risk| risk.is(words)));
            let poser = posers.min_by_key(|it| (Some(it.id) != against, it.profile.hidden));
            poser.map(|it| it.id)
        };
        let posed_by = risking.as_ref().and_then(poses);
        let team = cast.at_table().filter(|it| battle && it.is_active()).map(|it| it.id).collect();
        let mut risk = Self {
            severity: Some(attempt.at_stake(packs)),
            bands: packs.bands(),
            posed_by,
            team,
            who,
            dice,
            faces: None,
            risking,
            against,
            battle,
            fates: Vec::new(),
            struck: false,
        };
        aid.iter().try_for_each(|aid| risk.add(aid, cast))?;
        Ok(risk)
    }

    pub(super) fn add(&mut self, aid: &Aid, cast: &Cast) -> Result {
        if self.dice.len() >= limits::POOL {
            return Err(table::Refusal::Limit { what: "dice in a roll", most: limits::POOL });
        }
        let die = match aid.clone() {
            Aid::Ally { who, .. } if self.rollers().any(|it| it == who) => {
                return Err(Refusal::SharesTwice { who }.into());
            }
            Aid::Ally { who, skill, hindered } => skill_die(cast, who, skill, hindered)?,
            Aid::PackDie(name) if self.has_pack_die(&name) => {
                return Err(Refusal::AddedTwice(name).into());
            }
            Aid::PackDie(name) => {
                let held = member(cast, self.who)?.standing.die(&name);
                let held = held.ok_or(table::Refusal::NotOnSheet { who: self.who, name })?;
                RiskDie { who: None, die: held.die, basis: Basis::PackDie(held.name.clone()) }
            }
            Aid::Help(_) | Aid::Function(..) if self.is_helped() => {
                return Err(Refusal::HelpedTwice.into());
            }
            Aid::Function(who, name) => {
                let ship = cast.able(who)?.xx24()?;
                match ship.sheet.function(&name) {
                    _ if ship.role() != Role::Ship => {
                        return Err(Refusal::NotOurShip { who }.into());
                    }
                    None => return Err(table::Refusal::NotOnSheet { who, name }),
                    Some(it) if it.broken => return Err(Refusal::Broken { who, name }.into()),
                    Some(_) => {
                        RiskDie { who: None, die: Die::D6, basis: Basis::Function(who, name) }
                    }
                }
            }
            Aid::Help(name) => {
                let carried = member(cast, self.who)?.sheet;
                let item = name.as_ref().and_then(|name| carried.item(name));
                item.map_or(Ok(()), |it| it.check_usable(self.who))?;
                RiskDie { who: None, die: Die::D6, basis: Basis::Help(name) }
            }
        };
        self.dice.push(die);
        Ok(())
    }

    /// Whether circumstances, an item or the ship has added its d6.
    pub fn is_helped(&self) -> bool {
        self.dice.iter().any(|it| matches!(it.basis, Basis::Help(_) | Basis::Function(..)))
    }

    pub fn has_pack_die(&self, name: &str) -> bool {
        self.dice.iter().any(|it| matches!(&it.basis, Basis::PackDie(had) if had.is(name)))
    }

    pub fn highest(&self) -> Option<u16> {
        self.faces.as_ref()?.iter().copied().max()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.highest().map(|face| self.bands.outcome(face))
    }

    pub fn odds(&self) -> Odds {
        Odds::of(&self.dice.iter().map(|it| it.die).collect::<Vec<_>>(), self.bands)
    }

    pub fn severity(&self) -> &Severity {
        self.severity.as_ref().unwrap_or(&Severity::Other)
    }

    /// The roller, then each ally.
    pub fn rollers(&self) -> impl Iterator<Item = Id> {
        self.dice.iter().filter_map(|die| die.who)
    }

    /// The rollers, then in a battle the rest of the team.
    pub fn sharers(&self) -> impl Iterator<Item = Id> {
        let rest = self.team.iter().copied().filter(|&who| self.rollers().all(|it| it != who));
        self.rollers().chain(rest)
    }

    /// A battle has gone badly, and the GM has yet to say for whom.
    pub fn awaits_a_victim(&self) -> bool {
        self.battle
            && self.fates.is_empty()
            && self.outcome().is_some_and(|it| it != Outcome::Success)
    }

    /// Who would be killed or injured if it were settled now.
    pub fn victim(&self) -> Option<Id> {
        self.sharers().find(|&who| match self.consequence(who) {
            Some(Consequence::Death) => true,
            Some(Consequence::Hindrance(name)) => !name.is(SHAKEN),
            Some(Consequence::Narrated { .. }) | None => false,
        })
    }

    pub fn fate(&self, who: Id) -> Option<&Fate> {
        self.fates.iter().find(|share| share.who == who).map(|share| &share.fate)
    }

    /// What settling now would do to `who`.
    pub fn consequence(&self, who: Id) -> Option<Consequence> {
        let usual = self.severity().consequence(self.outcome()?)?;
        match self.fate(who) {
            None if self.battle => None,
            None | Some(Fate::Suffers) => Some(usual),
            Some(Fate::Hindered(name)) => Some(Consequence::Hindrance(name.clone())),
            Some(Fate::Broke(_)) => Some(Consequence::Hindrance(Name::fixed(SHAKEN))),
            Some(Fate::Spared | Fate::BrokeHarmlessly(_)) => None,
        }
    }

    /// Whether breaking something would leave `who` better off.
    pub fn break_would_help(&self, who: Id, is_harmless: bool) -> bool {
        self.consequence(who).is_some_and(|harm| is_harmless || !harm.is_shaken())
    }

    /// Whether the ship's armour could still turn the blow for `who`.
    pub fn ship_would_help(&self, who: Id) -> bool {
        self.consequence(who).is_some() && !matches!(self.fate(who), Some(Fate::Broke(_)))
    }

    /// The opponent, while a success can still be spent on it.
    pub fn target(&self, cast: &Cast) -> Option<Id> {
        let open = self.outcome() == Some(Outcome::Success) && !self.struck;
        self.against.filter(|&opponent| open && cast.able(opponent).is_ok())
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = Id> {
        self.sharers()
            .chain([self.who])
            .chain(self.against)
            .chain(self.fates.iter().map(|share| share.who))
    }

    pub(super) fn sides(&self) -> Vec<u16> {
        self.dice.iter().map(|it| it.die.sides()).collect()
    }

    pub(super) fn validate(&self, cast: &Cast) -> Check {
        known(cast, self.ids())?;
        at_most(self.dice.len(), limits::POOL, "dice")?;
        if self.dice.is_empty()
            || self.faces.as_ref().is_some_and(|faces| check_faces(&self.sides(), faces).is_err())
        {
            return Err(ValidationError::new("the roll's dice cannot show these faces", "dice"));
        }
        Ok(())
    }
}

fn skill_die(cast: &Cast, who: Id, skill: Option<Name>, hindered: bool) -> Result<RiskDie> {
    let character = cast.able_here(who)?;
    if !character.is_player() {
        return Err(Refusal::NeverRolls { who }.into());
    }
    let sheet = character.xx24()?.sheet;
    let skill =
        skill.map(|name| sheet.skill(&name).ok_or(table::Refusal::NotOnSheet { who, name }));
    let (die, basis) = match skill.transpose()? {
        _ if hindered => (Die::D4, Basis::Hindered),
        Some(skill) => (skill.die, Basis::Skill(skill.name.clone())),
        None => (Die::D6, Basis::Unskilled),
    };
    Ok(RiskDie { who: Some(who), die, basis })
}
