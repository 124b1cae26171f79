//! What an audience may call each character, trait and secret.
//!
//! Invariant: visibility is read from the campaign as it stands now, and whatever cannot be
//! resolved is hidden.

use std::{borrow::Cow, cell::OnceCell};

use serde::{Deserialize, Serialize};

use super::{namesakes::Namesakes, sheet};
use crate::{
    campaign::history::Actor,
    table::{Campaign, Character, HouseRule, Id, Mark, Name, Role, Who},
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
            Actor::SharedScreen | Actor::Seat(_) | Actor::Anonymous => Self::Players,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Presenter<'a> {
    pub(crate) campaign: &'a Campaign,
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
    pub fn name(self, who: Id) -> Cow<'a, str> {
        self.name_among(who, &OnceCell::new())
    }

    /// The name of each, for which namesakes are counted only once.
    pub(crate) fn names(self, all: impl Iterator<Item = Id>) -> impl Iterator<Item = Cow<'a, str>> {
        let namesakes = OnceCell::new();
        all.map(move |who| self.name_among(who, &namesakes))
    }

    fn name_among(self, who: Id, namesakes: &OnceCell<Namesakes>) -> Cow<'a, str> {
        match self.identity(who) {
            Some(it) if self.is_gm() => Cow::Borrowed(it.name),
            Some(it) if !it.hidden && it.name.stem_and_number().1 == 1 => Cow::Borrowed(it.name),
            Some(it) if !it.hidden => {
                let namesakes = namesakes.get_or_init(|| Namesakes::of(self.campaign));
                namesakes.public_name(it.name).to_string().into()
            }
            Some(Identity { alias: Some(alias), .. }) => Cow::Borrowed(alias),
            _ => "Someone".into(),
        }
    }

    /// The name in a word, for where there is little room. Only those whom the audience knows can
    /// make it longer.
    pub fn short_name(self, who: Id) -> String {
        let others =
            self.campaign.characters.iter().filter(move |it| it.id != who && self.sees(it.id));
        let is_player = self.campaign.characters.is_player(who);
        sheet::short_name(&self.name(who), is_player, others.map(|it| &**it.name())).to_owned()
    }

    /// The name without the number that tells namesakes apart, if this audience knows it.
    pub(crate) fn stem(self, who: Id) -> Option<&'a str> {
        Some(self.identity(who).filter(|_| self.sees(who))?.name.stem_and_number().0)
    }

    pub fn roller(self, who: Who) -> Cow<'a, str> {
        who.map_or("The GM".into(), |who| self.name(who))
    }

    /// What a part of a sheet is called. The name that was `logged` may be the secret that a new
    /// one hides.
    pub fn part(self, owner: Id, logged: &Name) -> Name {
        let renames = self.campaign.renames.get(owner).filter(|_| !self.is_gm());
        let now = renames.and_then(|it| it.parts.iter().find(|(old, _)| old.is(logged)));
        let is_back = || {
            self.campaign
                .characters
                .get(owner)
                .is_some_and(|it| sheet::lines(it).iter().any(|line| line.name.is(logged)))
        };
        now.filter(|_| !is_back()).map_or(logged, |(_, now)| now).clone()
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

    /// Whether this audience may read the names of all that the character rolls or uses.
    pub fn reads_rolls(self, who: Id) -> bool {
        let are_sheets_open = self.campaign.house_rules.contains(&HouseRule::OPEN_SHEETS);
        self.reads(who) || (are_sheets_open && self.is_seen(who))
    }

    /// Those of a character's mob whom this audience can see.
    pub(crate) fn seen_mob(self, who: Id) -> impl Iterator<Item = &'a Character> {
        let cast = &self.campaign.characters;
        let member = cast.get(who).filter(|_| self.sees(who));
        member.into_iter().flat_map(|it| cast.mob(it)).filter(move |it| self.sees(it.id))
    }

    pub fn is_public(self, mark: Mark) -> bool {
        !self.campaign.is_secret(mark)
    }

    /// What a tracker is called now. The name that was `logged` may be the secret that a new one
    /// hides.
    pub fn thing<'n>(self, mark: Mark, logged: &'n str) -> &'n str
    where
        'a: 'n,
    {
        let last = || self.campaign.amendments.get(mark.id)?.text.as_deref();
        self.campaign.name_of(mark.id).map(|name| &**name).or_else(last).unwrap_or(logged)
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
