//! Finding work, taking it as the team's goal, reaching that and being paid.

use super::{Event, Pay, Play, Refusal, house};
use crate::table::{
    Amount, Campaign, Faces, GameState, Id, JobOffer, Luck, Presence, Result, Status, Text, jobs,
};

impl super::State {
    /// What reaching the goal pays: what was promised for the job, or else what the house rule
    /// says.
    pub fn pay_due(&self, house: &crate::table::HouseRules) -> Option<Pay> {
        let usual = || house.contains(&house::ADVANCE_PAYS).then(|| self.packs.usual_pay());
        self.work
            .taken
            .as_ref()
            .map(|it| it.1)
            .or_else(usual)
            .filter(|it| !it.is_nothing() && self.packs.has_money())
    }
}

/// Whether someone of this name is hiring the team, and so should not join it.
pub(super) fn is_client(campaign: &Campaign, name: &str) -> bool {
    let GameState::Xx24(table) = &campaign.game else { return false };
    let mut jobs = table.work.offers.iter().chain(table.work.taken.iter().map(|it| &it.0));
    jobs.any(|it| jobs::names(&it.client, name))
        || table.goal.as_ref().is_some_and(|goal| jobs::names(goal, name))
}

impl Play<'_, '_> {
    /// Only looking again costs the payer a credit.
    pub fn look_for_work(&mut self, payer: Option<Id>, faces: Faces) -> Result {
        let work = &mut self.table.work;
        let is_again = std::mem::replace(&mut work.has_looked, true) || !work.offers.is_empty();
        if let Some(who) = payer.filter(|_| is_again && self.table.packs.has_money()) {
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
        if pay.is_some() {
            self.check_has_money()?;
        }
        let offers = std::mem::take(&mut self.table.work.offers);
        self.table.work.has_looked = false;
        let refusal = Refusal::NoSuchOffer { offers: offers.len() };
        let offer = offers.into_iter().nth(place).ok_or(refusal)?;
        let (job, pay) = (Text::new(&offer.words())?, pay.unwrap_or(self.table.packs.usual_pay()));
        let terms = match pay.is_nothing() {
            _ if !self.table.packs.has_money() => String::new(),
            true => ", for no pay".to_owned(),
            false => format!(", paying {} each", pay.words(self.table.packs.money())),
        };
        let goal = Text::new(&format!("{job}{terms}"))?;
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
        if self.table.packs.has_money() {
            self.tx.log(Event::Unpaid);
        }
        Ok(())
    }

    pub(super) fn pay_team(&mut self, pay: Option<Pay>, faces: Faces) -> Result {
        self.check_has_money()?;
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
