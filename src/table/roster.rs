//! Characters coming, going and changing hands.

use std::{
    collections::{HashMap, HashSet},
    ops::RangeFrom,
};

use super::{
    Campaign, Character, Draft, Event, Id, Name, Numbers, PlayerNumber, Presence, Refusal, Result,
    Role, Status, Text, Transaction, limits, scenes,
};

impl Character {
    /// Takes what the GM has written by the time of `later`: their notes, and the sheet of someone
    /// whom players have yet to meet. What play has broken or used up since is left behind.
    pub fn keep_prep_of(&mut self, later: &Self) {
        self.profile.notes.clone_from(&later.profile.notes);
        if !self.profile.hidden || self.role() != later.role() {
            return;
        }
        self.stats.engine().take_sheet(&mut self.stats, &later.stats);
    }
}

pub(super) fn add(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    drafts: Vec<Draft>,
) -> Result<Vec<Id>> {
    if campaign.characters.len() + drafts.len() > limits::CHARACTERS {
        return Err(Refusal::Limit { what: "characters", most: limits::CHARACTERS });
    }
    let mut added = Vec::new();
    let mut taken: HashSet<String> =
        campaign.characters.iter().map(|it| it.name().spelling()).collect();
    // Where the numbering of each name has got to, so that a crowd of namesakes is counted once.
    let mut numbers = HashMap::<String, RangeFrom<u32>>::new();
    for Draft { mut profile, stats, counters } in drafts {
        if profile.name.is("gm") {
            return Err(Refusal::ReservedName);
        }
        if !campaign.rules().game().takes(&stats) {
            return Err(Refusal::OtherGame);
        }

        let numbers = numbers.entry(profile.name.spelling()).or_insert(1..);
        let free =
            numbers.map(|it| profile.name.with_number(it)).find(|it| taken.insert(it.spelling()));
        profile.name = free.unwrap_or(profile.name);
        let (who, role) = (tx.fresh_id(), profile.role);
        campaign.characters.put(Character { id: who, profile, stats });
        tx.log(Event::Joined { who, role });
        counters.into_iter().try_for_each(|it| super::counters::bring(campaign, tx, who, it))?;
        added.push(who);
    }
    campaign.rules().game().welcome(campaign, tx, &added)?;
    Ok(added)
}

pub(super) fn remove(campaign: &mut Campaign, tx: &mut Transaction<'_>, who: Id) -> Result {
    campaign.rules().game().dismiss(campaign, tx, who)?;
    let character = campaign.characters.take(who).ok_or(Refusal::Gone)?;
    campaign.departed.put(character.departed());
    campaign.plans.iter_mut().for_each(|plan| plan.drop_cast(who));
    campaign.spotlight.last.remove(&who);
    super::counters::forget(campaign, who);
    campaign.spotlight.opted_out.remove(&who);
    tx.log(Event::Left { who });
    Ok(())
}

pub(super) fn rename(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    who: Id,
    name: Name,
) -> Result {
    if name.is("gm") {
        return Err(Refusal::ReservedName);
    }
    let spelling = name.spelling();
    if campaign
        .characters
        .iter()
        .any(|other| other.id != who && other.name().spelling() == spelling)
    {
        return Err(Refusal::NameTaken(name));
    }
    let from = std::mem::replace(&mut campaign.characters.find_mut(who)?.profile.name, name);
    tx.log(Event::Renamed { who, from });
    Ok(())
}

pub(super) fn recast(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    who: Id,
    role: Role,
) -> Result {
    let profile = &mut campaign.characters.find_mut(who)?.profile;
    if profile.role == role {
        return Err(Refusal::Already("that kind of character"));
    }
    profile.role = role;
    profile.presence = Presence::Here;
    profile.waits_in.take_if(|_| role == Role::Ship);
    profile.hidden &= !role.is_open();
    tx.log(Event::Recast { who, role });
    Ok(())
}

pub(super) fn assign_player(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    who: Id,
    player: Name,
) -> Result {
    // A player with several characters is one person, however the name was typed this time.
    let others = campaign.characters.iter().filter(|other| other.id != who);
    let known =
        others.filter_map(|other| other.profile.player.clone()).find(|known| known.is(&player));
    let player = known.unwrap_or(player);
    only_players(campaign, who)?.profile.player = Some(player.clone());
    tx.log(Event::PlayerAssigned { who, player });
    Ok(())
}

pub(super) fn set_presence(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    who: Id,
    presence: Presence,
) -> Result {
    let character = match presence {
        Presence::Away | Presence::Retired => only_players(campaign, who)?,
        Presence::Offstage => not_players(campaign, who)?,
        Presence::Here => campaign.characters.find_mut(who)?,
    };
    if presence == Presence::Here && character.is_present() && !character.is_here() {
        return scenes::send(campaign, tx, who, None);
    }
    character
        .profile
        .waits_in
        .take_if(|_| matches!(presence, Presence::Offstage | Presence::Retired));
    if std::mem::replace(&mut character.profile.presence, presence) == presence {
        return Err(Refusal::Already("so"));
    }
    tx.log(Event::Presence { who, presence });
    Ok(())
}

/// Sets a status outright. Making a character active also brings it on stage.
pub(super) fn set_status(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    who: Id,
    status: Status,
) -> Result {
    let character = campaign.characters.find_mut(who)?;
    if character.profile.status == status {
        return match status {
            Status::Active if character.is_here() => Err(Refusal::Already("in")),
            Status::Active => set_presence(campaign, tx, who, Presence::Here),
            Status::TakenOut => Err(Refusal::Already("out")),
            Status::Dead => Err(Refusal::Already("dead")),
        };
    }
    character.profile.status = status;
    let mut in_play = false;
    if status == Status::Active {
        character.enter();
    } else {
        in_play = campaign.rules().game().strike(campaign, tx, who);
    }
    tx.log(Event::Status { who, status, in_play });
    Ok(())
}

pub(super) fn alias(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    who: Id,
    alias: Option<Name>,
) -> Result {
    not_players(campaign, who)?.profile.alias.clone_from(&alias);
    tx.log(Event::Aliased { who, alias });
    Ok(())
}

pub(super) fn annotate(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    who: Id,
    notes: Option<Text>,
) -> Result {
    campaign.characters.find_mut(who)?.profile.notes = notes;
    tx.log(Event::Annotated { who });
    Ok(())
}

pub(super) fn roll_up(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    player: Option<Name>,
) -> Result {
    let name = super::names::unused(campaign, tx)?;
    let draft = campaign.rules().game().random_player(campaign, tx, name);
    let added = add(campaign, tx, vec![draft])?;
    added
        .into_iter()
        .zip(player)
        .try_for_each(|(who, player)| assign_player(campaign, tx, who, player))
}

pub(super) fn opponent(campaign: &mut Campaign, tx: &mut Transaction<'_>) -> Result {
    let name = super::names::unused(campaign, tx)?;
    let behaviour = campaign.shelf().sample(tx, "Behaviours")?;
    let quirk = campaign.shelf().sample(tx, "Quirks")?;
    let draft = campaign.rules().game().random_opponent(name, behaviour, quirk)?;
    add(campaign, tx, vec![draft]).map(drop)
}

pub(super) fn only_players(campaign: &mut Campaign, who: Id) -> Result<&mut Character> {
    let character = campaign.characters.find_mut(who)?;
    if character.is_player() { Ok(character) } else { Err(Refusal::OnlyPlayers { who }) }
}

pub(super) fn not_players(campaign: &mut Campaign, who: Id) -> Result<&mut Character> {
    let character = campaign.characters.find_mut(who)?;
    if character.is_player() { Err(Refusal::NotForPlayers { who }) } else { Ok(character) }
}

impl Campaign {
    /// The numbers as they should be: those that still hold, and the lowest that is free for each
    /// who has none. The dead and the retired keep theirs, but are given none.
    pub fn current_numbers(&self) -> Numbers {
        let mut free: Vec<char> = ('1'..='9').collect();
        let players = self.characters.iter().filter(|it| it.is_player());
        let kept = players.map(|character| {
            let held = self.numbers.of(character.id);
            let place = free.iter().position(|&digit| Some(digit) == held);
            (character, place.map(|place| free.remove(place)))
        });
        let kept: Vec<_> = kept.collect();
        let mut free = free.into_iter();
        let granted = kept.into_iter().filter_map(|(character, kept)| {
            let digit = kept.or_else(|| if character.is_gone() { None } else { free.next() })?;
            Some(PlayerNumber { id: character.id, digit: Some(digit) })
        });
        granted.collect()
    }

    /// A new episode frees the numbers of those who have gone.
    pub(super) fn free_numbers(&mut self) {
        for gone in self.characters.iter().filter(|it| it.is_gone()) {
            self.numbers.take(gone.id);
        }
    }
}
