//! How a character grows: by spending an increase, or by a highest face where the packs say so.

use super::{Basis, Event, Play, Refusal, Risk, member};
use crate::table::{self, Cast, Die, Id, Name, Packs, Result, Status};

impl Risk {
    /// Each skill that settling would step up, with whose it is and its new die.
    pub fn skills_earned(&self, cast: &Cast, packs: &Packs) -> Vec<(Id, Name, Die)> {
        let faces = self.faces.iter().flatten().filter(|_| packs.advancement().on_highest_face);
        let highest = self.dice.iter().zip(faces).filter(|(it, face)| it.die.sides() == **face);
        let earned = highest.filter_map(|(rolled, _)| {
            let Basis::Skill(name) = &rolled.basis else { return None };
            let roller = member(cast, rolled.who?).ok()?;
            let skill =
                roller.sheet.skill(name).filter(|_| roller.profile.status != Status::Dead)?;
            Some((roller.id, skill.name.clone(), skill.die.up()?))
        });
        earned.collect()
    }
}

impl Play<'_, '_> {
    pub(super) fn learn_from(&mut self, risk: &Risk) -> Result {
        for (who, skill, die) in risk.skills_earned(self.cast, &self.table.packs) {
            self.sheet(who)?.put_skill(skill.clone(), die);
            self.tx.log(Event::Improved { who, skill, die });
        }
        Ok(())
    }

    /// Spends an increase on a skill, or on the packs' ability of that name.
    pub(super) fn improve(&mut self, who: Id, name: Name) -> Result {
        if self.cast.find(who)?.profile.status == Status::Dead {
            return Err(table::Refusal::Unable { who, status: Status::Dead });
        }
        let packs = self.table.packs.clone();
        let (sheet, standing) = self.stats(who)?;
        standing.advances = standing.advances.checked_sub(1).ok_or(Refusal::NoAdvances { who })?;
        let is_skill = sheet.skill(&name).is_some() || packs.skills().iter().any(|it| it.is(&name));
        let event = match packs.ability(&name).filter(|_| !is_skill) {
            None => {
                let skill = packs.skill_spelling(name);
                let die = sheet.increase(&skill).ok_or(Refusal::SkillAtBest)?;
                Event::Improved { who, skill, die }
            }
            Some(rule) if !packs.advancement().abilities => {
                return Err(Refusal::IsAnAbility(rule.name.clone()).into());
            }
            Some(_) if sheet.ability(&name).is_some() => {
                return Err(table::Refusal::Already(
                    "on their sheet; pick another ability, or a skill",
                ));
            }
            Some(rule) => {
                sheet.abilities.push(rule.ability());
                Event::Learned { who, ability: rule.name.clone() }
            }
        };
        self.tx.log(event);
        Ok(())
    }
}
