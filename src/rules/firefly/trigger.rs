//! Triggers: the table's own text, with costs that are paid and effects that are applied in one
//! action.

use serde::{Deserialize, Serialize};

use super::{Asset, Cause, DiceInput, Event, Play, Position, Refusal, member};
use crate::rules::{self, Cast, Character, Die, Id, Name, Result, Role, Text, fold, is_default};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    pub name: Name,
    /// The distinction or signature asset that it belongs to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub costs: Vec<Cost>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lasts: Duration,
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cost {
    Points(u32),
    /// Take it at d6, or step it up.
    Complication(Name),
    StepBack(Name),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    /// Changes a trait's die whenever it is rolled.
    Boost(DieChange, Name),
    RerollDie,
    RerollPool,
    GainPoint,
    GainHero(Die),
    Asset(Name, Die),
    /// Steps back a complication that is chosen at the time.
    Ease,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DieChange {
    Up,
    Back,
    Double,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Duration {
    /// Until the character's next dice have been rolled.
    #[default]
    Roll,
    Scene,
    Episode,
}

/// A trigger's effect on a trait, while it lasts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boost {
    pub name: Name,
    pub change: DieChange,
    pub lasts: Duration,
}

impl Trigger {
    pub fn new(name: Name) -> Self {
        Self {
            name,
            on: None,
            text: None,
            costs: Vec::new(),
            effects: Vec::new(),
            lasts: Duration::Roll,
            locked: false,
        }
    }

    /// What it costs in points. With no cost written down, what its text says: "Spend 1 PP to…".
    pub fn points(&self) -> u32 {
        let written =
            self.costs.iter().map(|cost| if let Cost::Points(points) = cost { *points } else { 0 });
        match &self.text {
            Some(text) if self.costs.is_empty() => points_in(text),
            _ => written.fold(0, u32::saturating_add),
        }
    }

    pub fn boosts(&self) -> impl Iterator<Item = Boost> {
        let costs = self.costs.iter().filter_map(|cost| match cost {
            Cost::StepBack(name) => Some((DieChange::Back, name)),
            _ => None,
        });
        let effects = self.effects.iter().filter_map(|effect| match effect {
            Effect::Boost(change, name) => Some((*change, name)),
            _ => None,
        });
        costs.chain(effects).map(|(change, name)| Boost {
            name: name.clone(),
            change,
            lasts: self.lasts,
        })
    }

    pub fn rerolls(&self) -> bool {
        self.effects.iter().any(|effect| matches!(effect, Effect::RerollDie | Effect::RerollPool))
    }

    /// Whether it is any use once the dice are down; one that only changes dice is for before.
    pub fn suits_open_roll(&self) -> bool {
        self.effects.iter().any(|effect| !matches!(effect, Effect::Boost(..)))
    }
}

/// The triggers that `user` can call on, each with its owner: their own, then for crew those of the
/// crew's ships.
pub fn triggers<'a>(
    user: &'a Character,
    cast: &'a Cast,
) -> impl Iterator<Item = (Id, &'a Trigger)> {
    let ships =
        cast.iter().filter(|it| user.is_player() && it.role() == Role::Ship && it.is_active());
    [user]
        .into_iter()
        .chain(ships)
        .filter_map(|owner| owner.firefly().ok())
        .flat_map(|owner| owner.sheet.triggers.iter().map(move |it| (owner.id, it)))
}

fn points_in(text: &str) -> u32 {
    let text = fold(text);
    let words: Vec<&str> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let is_point = |word: &str| matches!(word, "pp" | "plot" | "point" | "points");
    let said = |at: &[&str]| match *at {
        ["spend" | "pay" | "costs", count, ..] if count.ends_with("pp") => {
            count.trim_end_matches("pp").parse().ok()
        }
        ["spend" | "pay" | "costs", "a" | "one", unit, ..] if is_point(unit) => Some(1),
        ["spend" | "pay" | "costs", "two", unit, ..] if is_point(unit) => Some(2),
        ["spend" | "pay" | "costs", count, unit, ..] if is_point(unit) => count.parse().ok(),
        _ => None,
    };
    (0..words.len()).find_map(|start| said(&words[start..])).unwrap_or(0)
}

impl Position<'_> {
    pub fn can_trigger(self, who: Id, trigger: &Trigger) -> Result {
        let character = self.cast.able(who)?;
        if trigger.locked {
            return Err(Refusal::Locked.into());
        }
        if trigger.rerolls() {
            let end = self.end_of(Some(who))?;
            // A free reroll is not spending, so it may still save a botch.
            if trigger.points() > 0 { self.can_improve(end) } else { self.can_change(end) }?;
        }
        if trigger.points() > 0 || trigger.effects.contains(&Effect::GainPoint) {
            self.has_purse(Some(who))?;
        }
        let owner = triggers(character, self.cast)
            .find(|(_, it)| it.name == trigger.name)
            .map_or(who, |(owner, _)| owner);
        if trigger.effects.contains(&Effect::Ease)
            && member(self.cast, owner)?.standing.complications.is_empty()
        {
            return Err(rules::Refusal::Already("free of complications"));
        }
        self.can_pay(Some(who), trigger.points())
    }
}

impl Play<'_, '_> {
    pub(super) fn use_trigger(
        &mut self,
        who: Id,
        name: &Name,
        die: Option<usize>,
        ease: Option<Name>,
        real: DiceInput,
    ) -> Result {
        let trigger = self.fire(who, name, ease)?;
        let Ok(end) = self.position().end_of(Some(who)) else {
            return self.spend_ahead(who, &trigger);
        };
        self.owe(end, trigger.points())?;
        if trigger.rerolls() {
            let faces = self.position().side(end)?.faces();
            let lowest = (0..faces.len()).min_by_key(|&place| faces[place].0);
            let one_die = trigger.effects.contains(&Effect::RerollDie);
            let place =
                if one_die { Some(die.or(lowest).ok_or(Refusal::FacesUnknown)?) } else { None };
            self.throw_again(end, place, real)?;
            self.log_change(end, true)?;
        }
        Ok(())
    }

    /// What the GM pays for a roll before picking up the dice is still spent on that roll.
    fn spend_ahead(&mut self, who: Id, trigger: &Trigger) -> Result {
        let is_due = self.table.roll.as_ref().is_some_and(|roll| roll.raise.is_none());
        if !self.cast.is_player(who)
            && (is_due || trigger.boosts().any(|boost| boost.lasts == Duration::Roll))
        {
            self.standing(who)?.spent_ahead += trigger.points();
        }
        Ok(())
    }

    /// Pays for a trigger and applies every effect but a reroll. Points and what is gained are the
    /// user's; stepped traits and complications are the owner's, who may be the ship.
    pub(super) fn fire(&mut self, who: Id, name: &Name, ease: Option<Name>) -> Result<Trigger> {
        let missing = || rules::Refusal::NotOnSheet { who, name: name.clone() };
        let found = triggers(self.cast.find(who)?, self.cast).find(|(_, it)| it.name.is(name));
        let (owner, trigger) = found.map(|(owner, it)| (owner, it.clone())).ok_or_else(missing)?;
        self.position().can_trigger(who, &trigger)?;
        let points = trigger.points();
        self.spend(Some(who), points)?;
        self.tx.log(Event::Triggered {
            who,
            name: trigger.name.clone(),
            text: trigger.text.clone(),
            points,
        });
        self.standing(owner)?.boosts.extend(trigger.boosts());
        for effect in &trigger.effects {
            match effect {
                Effect::GainPoint => self.award(Some(who), 1, Cause::Trigger)?,
                Effect::GainHero(die) => self.bank_hero_die(who, *die)?,
                Effect::Asset(name, die) => {
                    self.put_asset(
                        who,
                        Asset { name: name.clone(), die: *die, lasts: trigger.lasts },
                    )?;
                }
                Effect::Ease => {
                    let name = match (&ease, &self.standing(owner)?.complications[..]) {
                        (Some(name), _) => name.clone(),
                        (None, [only]) => only.name.clone(),
                        (None, _) => return Err(Refusal::WhichComplication.into()),
                    };
                    let die = self.ease(owner, &name)?;
                    self.tx.log(Event::Complication { who: owner, name, die });
                }
                Effect::Boost(..) | Effect::RerollDie | Effect::RerollPool => {}
            }
        }
        for cost in &trigger.costs {
            if let Cost::Complication(name) = cost {
                let (name, size) = name.without_die();
                self.complicate(owner, name, size.unwrap_or(Die::D6).max(Die::D6))?;
            }
        }
        Ok(trigger)
    }
}
