//! The episode guide: spending finished episodes on advancement, and calling back to them.

use super::FireflySet;
use crate::{
    games::cortex::rules::{
        Cause, Event, Play, Refusal, Rulebook, Sheet, SheetKey, Standing, Trait,
    },
    table::{Die, Id, Name, Result, Step},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Growth {
    Specialty {
        name: Name,
        skill: Option<Name>,
    },
    /// An asset becomes a d6 signature asset, or a d6 signature asset becomes d8.
    Signature(Name),
    Distinction {
        old: Name,
        new: Name,
    },
    Trigger(Name),
    Skill(Name),
    Attribute {
        up: Name,
        back: Name,
    },
}

impl Growth {
    /// What it costs in episodes, or `None` if this sheet cannot grow that way.
    pub fn cost(&self, sheet: &Sheet, standing: &Standing, book: &Rulebook) -> Option<usize> {
        let prices = book.prices?;
        let die_of =
            |name: &Name, kind| sheet.find(name).filter(|it| it.is_in(kind)).map(|it| it.die);
        let is_free = |name: &Name| sheet.find(name).is_none();
        match self {
            Self::Specialty { name, .. } => is_free(name).then_some(prices.specialty),
            Self::Signature(name) if is_free(name) => {
                standing.asset(name).map(|_| prices.new_signature)
            }
            Self::Signature(name) => {
                (die_of(name, FireflySet::Signature)? == Die::D6).then_some(prices.signature_step)
            }
            Self::Distinction { old, new } => die_of(old, FireflySet::Distinction)
                .filter(|_| is_free(new))
                .map(|_| prices.distinction),
            Self::Trigger(name) => {
                let on = &sheet.trigger(name).filter(|it| it.locked)?.on;
                Some(if on.as_ref().is_some_and(|on| die_of(on, FireflySet::Signature).is_some()) {
                    prices.signature_trigger
                } else {
                    prices.trigger
                })
            }
            Self::Skill(name) if is_free(name) => Some(prices.new_skill),
            Self::Skill(name) => die_of(name, FireflySet::Skill)?
                .up()
                .map(|die| if die == Die::D6 { prices.new_skill } else { prices.skill_step }),
            Self::Attribute { up, back } => die_of(up, FireflySet::Attribute)?
                .up()
                .and(die_of(back, FireflySet::Attribute)?.back())
                .filter(|_| up != back)
                .map(|_| prices.attribute),
        }
    }
}

impl Play<'_, '_> {
    /// The oldest episodes are spent first.
    pub(crate) fn grow(&mut self, who: Id, growth: Growth) -> Result {
        let book = self.book.clone();
        let (sheet, standing) = self.stats(who)?;
        let (needs, has) = (
            growth.cost(sheet, standing, &book).ok_or(Refusal::NoSuchGrowth)?,
            sheet.unspent_episodes(),
        );
        if has < needs {
            return Err(Refusal::TooFewEpisodes { needs, has }.into());
        }
        sheet
            .guide
            .iter_mut()
            .filter(|entry| !entry.spent)
            .take(needs)
            .for_each(|entry| entry.spent = true);
        self.tx.log(Event::Grew { who, episodes: needs });
        match growth {
            Growth::Specialty { name, skill } => self.put_trait(
                who,
                Trait {
                    skills: skill.into_iter().collect(),
                    ..Trait::new(FireflySet::Specialty, name, Die::D6)
                },
            ),
            Growth::Signature(name) if self.sheet(who)?.find(&name).is_none() => {
                self.standing(who)?.assets.retain(|asset| !asset.name.is(&name));
                self.put_trait(who, Trait::new(FireflySet::Signature, name, Die::D6))
            }
            Growth::Signature(name) | Growth::Skill(name) => {
                self.step(who, SheetKey::Trait(name), Step::Up)
            }
            Growth::Distinction { old, new } => {
                self.erase(who, SheetKey::Trait(old))?;
                self.put_trait(who, Trait::new(FireflySet::Distinction, new, Die::D8))
            }
            Growth::Trigger(name) => self.lock(who, &name, false),
            Growth::Attribute { up, back } => {
                self.step(who, SheetKey::Trait(up), Step::Up)?;
                self.step(who, SheetKey::Trait(back), Step::Back)
            }
        }
    }

    pub(crate) fn callback(&mut self, who: Id, episode: &Name) -> Result {
        let (sheet, standing) = self.stats(who)?;
        if !sheet.guide.iter().any(|entry| !entry.spent && entry.title.is(episode)) {
            return Err(Refusal::EpisodeSpent.into());
        }
        if std::mem::replace(&mut standing.called_back, true) {
            return Err(Refusal::CalledBack { who }.into());
        }
        self.tx.log(Event::Callback { who, episode: episode.clone() });
        self.award(Some(who), 1, Cause::Callback)
    }
}
