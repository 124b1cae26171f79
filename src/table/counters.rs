//! Counters: whole numbers that a character or the team keeps, such as debt or heat.
//!
//! Invariant: a counter is within its bounds, and no owner has two of one name.

use super::{
    Amount, Campaign, Counter, CounterDraft, Event, Id, Mark, Name, Refusal, Result, Transaction,
    ValidationError, limits,
    validate::{Check, at_most, unique},
};

/// Changes the owner's counter of this name, or starts one.
#[derive(Clone, Debug, PartialEq)]
pub struct Count {
    pub owner: Option<Id>,
    pub name: Name,
    pub amount: Amount,
    /// Makes it secret. Counting never reveals.
    pub secret: bool,
}

impl Counter {
    pub(super) fn event(&self, change: i32) -> Event {
        let (mark, name) = (Mark { id: self.id, secret: self.secret }, self.name.clone());
        Event::Counted { mark, owner: self.owner, name, change, now: self.value }
    }
}

impl Campaign {
    pub fn counter(&self, owner: Option<Id>, name: &str) -> Option<&Counter> {
        self.counters.iter().find(|it| it.owner == owner && it.name.is(name))
    }

    pub(super) fn validate_counters(&self) -> Check {
        let mut counters: Vec<&Counter> = self.counters.iter().collect();
        counters.sort_by_key(|it| it.owner);
        for own in counters.chunk_by(|a, b| a.owner == b.owner) {
            at_most(own.len(), limits::LIST, "counters")?;
            unique(own.iter().map(|it| &it.name), "name: ")?;
        }
        let is_astray = |it: &&Counter| {
            let (min, max) = it.bounds();
            !(min.max(-limits::COUNT)..=max.min(limits::COUNT)).contains(&it.value)
        };
        counters.into_iter().find(is_astray).map_or(Ok(()), |it| {
            let (min, max) = it.bounds();
            let cause = format!("{} runs from {min} to {max}", it.name);
            Err(ValidationError::new(cause, format!("id: \"{}\"", it.id)))
        })
    }
}

pub(super) fn count(campaign: &mut Campaign, tx: &mut Transaction<'_>, count: Count) -> Result {
    let Count { owner, name, amount, secret } = count;
    owner.map(|who| campaign.characters.find(who)).transpose()?;
    let old = campaign.counter(owner, &name).cloned();
    let is_hiding = secret && old.as_ref().is_some_and(|it| !it.secret);
    let mut counter = old.unwrap_or_else(|| {
        let id = tx.fresh_id();
        let new = match campaign.packs().counter(owner, &name) {
            Some(rule) => rule.start(id, owner),
            None => Counter { id, owner, name, value: 0, min: None, max: None, secret },
        };
        Counter { secret: secret || new.secret, ..new }
    });
    let wanted = match amount {
        Amount::By(change) => i64::from(counter.value).saturating_add(change),
        Amount::To(number) => number,
    };
    let (min, max) = counter.bounds();
    let Some(now) = i32::try_from(wanted).ok().filter(|it| (min..=max).contains(it)) else {
        return Err(Refusal::OutOfBounds { name: counter.name, now: counter.value, min, max });
    };
    if is_hiding {
        campaign.set_secret(counter.id, true);
        counter.secret = true;
    }
    let change = now - std::mem::replace(&mut counter.value, now);
    tx.log(counter.event(change));
    campaign.counters.put(counter);
    Ok(())
}

/// Starts a counter where a newcomer's sheet has it.
pub(super) fn bring(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    who: Id,
    CounterDraft { name, value, min, max, secret }: CounterDraft,
) -> Result {
    let owner = Some(who);
    if campaign.counter(owner, &name).is_none() {
        let id = tx.fresh_id();
        let new = match campaign.packs().counter(owner, &name) {
            Some(rule) => rule.start(id, owner),
            None => Counter { id, owner, name: name.clone(), value: 0, min, max, secret: false },
        };
        campaign.counters.put(Counter { secret: secret.unwrap_or(new.secret), ..new });
    }
    let (amount, secret) = (Amount::To(value.into()), secret == Some(true));
    count(campaign, tx, Count { owner, name, amount, secret })
}

/// A character's counters go with them.
pub(super) fn forget(campaign: &mut Campaign, who: Id) {
    let others = campaign.counters.iter().filter(|it| it.owner != Some(who));
    campaign.counters = others.cloned().collect();
}
