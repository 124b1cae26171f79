//! Finding work, taking it as the team's goal, reaching that and being paid.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Event, Play, Refusal, house};
use crate::table::{
    Amount, Campaign, Faces, GameState, Id, JobOffer, Luck, Presence, Result, Status, Text,
    is_default, jobs, lexer::DiceTerm, limits,
};

/// Where the team stands with work.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Work {
    /// What the last look found, until one is taken.
    #[serde(skip_serializing_if = "is_default")]
    pub offers: Vec<JobOffer>,
    /// The team has had its free look in this scene, and has taken no job since.
    #[serde(skip_serializing_if = "is_default")]
    pub has_looked: bool,
    /// The job that is the goal, and what was promised for it.
    #[serde(skip_serializing_if = "is_default")]
    pub taken: Option<(JobOffer, Pay)>,
}

/// What each character gets. Saved as it is written: `"d6"`, `"2d6+1"` or `"3"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "WrittenPay", into = "String")]
pub struct Pay {
    dice: usize,
    sides: u16,
    flat: u32,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "pay is written like 3, \"d6\" or \"2d6+1\"")]
enum WrittenPay {
    Number(u32),
    Words(String),
}

impl Pay {
    pub const D6: Self = Self { dice: 1, sides: 6, flat: 0 };

    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().trim_start_matches('₡').replace(' ', "");
        if let Ok(flat) = text.parse() {
            return (flat <= limits::CREDITS).then_some(Self { dice: 0, sides: 0, flat });
        }
        let (term, flat) = text.split_once('+').unwrap_or((&text, "0"));
        let term = DiceTerm::parse(term)?;
        let (dice, sides, flat) = (term.dice().into(), term.sides, flat.parse().ok()?);
        let is_within = (1..=limits::POOL).contains(&dice)
            && (2..=limits::SIDES).contains(&sides)
            && flat <= limits::CREDITS;
        is_within.then_some(Self { dice, sides, flat })
    }

    pub fn is_nothing(self) -> bool {
        self.dice == 0 && self.flat == 0
    }

    /// "₡3", or "d6 credits".
    pub fn words(self, sign: &str) -> String {
        if self.is_rolled() { format!("{self} credits") } else { format!("{sign}{self}") }
    }

    pub fn is_rolled(self) -> bool {
        self.dice > 0
    }
}

impl fmt::Display for Pay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { dice, sides, flat } = *self;
        match dice {
            0 => return write!(f, "{flat}"),
            1 => write!(f, "d{sides}")?,
            _ => write!(f, "{dice}d{sides}")?,
        }
        if flat > 0 { write!(f, "+{flat}") } else { Ok(()) }
    }
}

impl From<Pay> for String {
    fn from(pay: Pay) -> Self {
        pay.to_string()
    }
}

impl TryFrom<WrittenPay> for Pay {
    type Error = &'static str;

    fn try_from(written: WrittenPay) -> Result<Self, Self::Error> {
        let pay = match written {
            WrittenPay::Number(number) => Self::parse(&number.to_string()),
            WrittenPay::Words(words) => Self::parse(&words),
        };
        pay.ok_or("pay is written like 3, \"d6\" or \"2d6+1\"")
    }
}

impl super::Table {
    /// What reaching the goal pays: what was promised for the job, or else what the house rule
    /// says.
    pub fn pay_due(&self, house: &crate::table::HouseRules) -> Option<Pay> {
        let usual = || house.contains(&house::ADVANCE_PAYS).then(|| self.packs.usual_pay());
        self.work.taken.as_ref().map(|it| it.1).or_else(usual).filter(|it| !it.is_nothing())
    }
}

/// Whether someone of this name is hiring the team, and so should not join it.
pub(crate) fn is_client(campaign: &Campaign, name: &str) -> bool {
    let GameState::Xx24(table) = &campaign.game else { return false };
    let mut jobs = table.work.offers.iter().chain(table.work.taken.iter().map(|it| &it.0));
    jobs.any(|it| jobs::names(&it.client, name))
}

impl Play<'_, '_> {
    /// Only looking again costs the payer a credit.
    pub fn look_for_work(&mut self, payer: Option<Id>, faces: Faces) -> Result {
        let work = &mut self.table.work;
        let is_again = std::mem::replace(&mut work.has_looked, true) || !work.offers.is_empty();
        if let Some(who) = payer.filter(|_| is_again) {
            self.set_credits(who, Amount::By(-1))?;
        }
        let face = self.tx.throw_one(6, faces)?;
        self.tx.log(Event::LookedForWork { face });
        self.offer_work(match Luck::of(face) {
            Luck::Bad => 0,
            Luck::Uneasy => 1,
            Luck::Good => 2,
        })
    }

    /// Gets the team in on a job when there is none to be had.
    pub(super) fn owe(&mut self) -> Result {
        self.tx.log(Event::Owed);
        self.offer_work(1)
    }

    /// `place` counts the offers from 0.
    pub(super) fn take_job(&mut self, place: usize, pay: Option<Pay>) -> Result {
        let offers = std::mem::take(&mut self.table.work.offers);
        self.table.work.has_looked = false;
        let refusal = Refusal::NoSuchOffer { offers: offers.len() };
        let offer = offers.into_iter().nth(place).ok_or(refusal)?;
        let (job, pay) = (Text::new(&offer.words())?, pay.unwrap_or(self.table.packs.usual_pay()));
        let terms = match pay.is_nothing() {
            true => "for no pay".to_owned(),
            false => format!("paying {} each", pay.words(self.table.packs.money())),
        };
        let goal = Text::new(&format!("{job}, {terms}"))?;
        (self.table.goal, self.table.work.taken) = (Some(goal.clone()), Some((offer, pay)));
        self.tx.log(Event::TookJob { goal });
        Ok(())
    }

    /// Rewording a job keeps its pay, for as long as the goal names its client.
    pub(super) fn set_goal(&mut self, goal: Option<Text>) -> Result {
        let is_same = |job: &JobOffer| goal.as_ref().is_some_and(|it| jobs::names(it, &job.client));
        self.table.work.taken.take_if(|(job, _)| !is_same(job));
        self.table.goal.clone_from(&goal);
        self.tx.log(Event::Goal { goal });
        Ok(())
    }

    /// If it pays, `faces` are each character's dice, in sheet order.
    pub(super) fn advance(&mut self, faces: Faces) -> Result {
        let pay = self.table.pay_due(self.house);
        self.table.work.taken = None;
        self.tx.log(Event::Advanced { goal: self.table.goal.take() });
        for who in self.team() {
            self.standing(who)?.advances += 1;
        }
        if pay.is_some() {
            return self.pay_team(pay, faces);
        }
        self.tx.throw(&[], faces)?;
        self.tx.log(Event::Unpaid);
        Ok(())
    }

    pub(super) fn pay_team(&mut self, pay: Option<Pay>, faces: Faces) -> Result {
        let (pay, team) = (pay.unwrap_or(self.table.packs.usual_pay()), self.team());
        let mut faces = self.tx.throw(&vec![pay.sides; pay.dice * team.len()], faces)?.into_iter();
        self.tx.log(Event::Paid { pay });
        team.into_iter().try_for_each(|who| {
            let rolled: i64 = faces.by_ref().take(pay.dice).map(i64::from).sum();
            self.set_credits(who, Amount::By(rolled + i64::from(pay.flat)))
        })
    }

    fn offer_work(&mut self, count: usize) -> Result {
        let shelf = super::shelf(self.own_tables, &self.table.packs);
        let offers = (0..count).map(|_| JobOffer::draw(shelf, self.cast, self.tx));
        self.table.work.offers = offers.collect::<Result<_>>()?;
        Ok(())
    }

    /// The living players' characters who have not retired.
    fn team(&self) -> Vec<Id> {
        let living =
            self.cast.iter().filter(|it| it.is_player() && it.profile.status != Status::Dead);
        living.filter(|it| it.profile.presence != Presence::Retired).map(|it| it.id).collect()
    }
}
