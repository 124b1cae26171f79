//! A Cortex roll pieced together from its events, and its one line in the log.

use super::effects::in_a_row;
use crate::{
    campaign::view::{LogLine, Presenter, WordedEvent, digest::Summary},
    games::cortex::{DieLabel, Event, HighStakes, PoolCause, PoolDie, Score, Shown, Side, Stance},
    table::{self, Die, Id, Name, Who},
};

/// A roll as it finally stood, or as it stands so far.
pub struct ContestRecord<'a> {
    pub stakes: SideRecord<'a>,
    pub raise: SideRecord<'a>,
    pub tally: Score,
    /// In a contest, the rolls that were beaten before those two, each with its total.
    pub beaten: Vec<(SideRecord<'a>, u16)>,
}

#[derive(Default)]
pub struct SideRecord<'a> {
    pub who: Who,
    /// Where its dice first fell, unless that was before the events in hand.
    pub line: Option<&'a LogLine>,
    pub pool: &'a [PoolDie],
    pub shown: Option<&'a Shown>,
    pub heroes: Vec<(Die, u16)>,
}

impl<'a> ContestRecord<'a> {
    /// `None` if none of the events gives a total.
    pub fn of(roll: &[&'a WordedEvent]) -> Option<Self> {
        let (mut sides, mut score) = (<[SideRecord<'a>; 2]>::default(), None);
        // From an answer's announcement to its dice, events name the sides the other way round.
        let (mut beaten, mut is_turned) = (Vec::new(), false);
        for WordedEvent { event, line, .. } in roll {
            let table::Event::Cortex(event) = event else { continue };
            // A second raise is an answer, against the one before it.
            if let Event::Rolled { end: Stance::Raise, .. } = event
                && sides[1].line.is_some()
            {
                sides.swap(0, 1);
                is_turned = false;
                beaten
                    .push((std::mem::take(&mut sides[1]), score.map_or(0, |it: Score| it.stakes)));
            }
            score = Some(match event {
                Event::Rolled { end, who, pool, shown, tally, .. }
                | Event::Changed { end, who, pool, shown, tally, .. }
                | Event::Effect { end, who, pool, shown, tally, .. } => {
                    let side = &mut sides[if is_turned { end.other() } else { *end } as usize];
                    (side.who, side.pool, side.shown) = (*who, pool, Some(shown));
                    side.line = side.line.or(matches!(event, Event::Rolled { .. }).then_some(line));
                    *tally
                }
                Event::Restaked { who, pool, shown, tally } => {
                    sides[0] = SideRecord {
                        who: *who,
                        line: Some(line),
                        pool,
                        shown: Some(shown),
                        heroes: Vec::new(),
                    };
                    *tally
                }
                Event::Hero { who, die, face, tally } => {
                    let side = sides.iter_mut().rfind(|it| it.shown.is_some() && it.who == *who);
                    side.into_iter().for_each(|side| side.heroes.push((*die, *face)));
                    *tally
                }
                Event::Settled { defender, actor, tally } => {
                    (sides[0].who, sides[1].who) = (*defender, *actor);
                    *tally
                }
                Event::Kept { tally, .. } => *tally,
                Event::Answering { .. } => {
                    is_turned = true;
                    continue;
                }
                _ => continue,
            });
        }
        let [stakes, raise] = sides;
        Some(Self { stakes, raise, tally: score?, beaten })
    }
}

impl SideRecord<'_> {
    pub fn is_botch(&self) -> bool {
        self.shown.is_some_and(|shown| {
            Side::new(self.who, self.pool.to_vec(), shown.clone(), false).is_botch()
        })
    }

    /// "Yard Hand ×3", if it is a mob that rolls.
    pub fn mob_name(&self, presenter: Presenter<'_>) -> Option<String> {
        let stem = presenter.stem(self.who?).filter(|_| self.extras() > 1)?;
        Some(format!("{stem} ×{}", self.extras()))
    }

    /// How many extras roll, if the roller is one of them.
    fn extras(&self) -> usize {
        let extras = self
            .pool
            .iter()
            .filter_map(|it| if let DieLabel::Extra(who) = it.label { Some(who) } else { None });
        if extras.clone().any(|it| Some(it) == self.who) { extras.count() } else { 0 }
    }

    /// What was rolled that says something about the deed, as no difficulty does, nor the other
    /// side's complication, nor a trait of the first set, such as an attribute.
    pub fn means(&self, presenter: Presenter<'_>) -> Vec<String> {
        let is_telling = |die: &&PoolDie| match &die.label {
            DieLabel::Trait(owner, name) if self.who == Some(*owner) => presenter
                .rulebook()
                .listed(name)
                .is_none_or(|(set, _)| *set != presenter.rulebook().sets[0]),
            DieLabel::Extra(_) => self.extras() == 0,
            DieLabel::Difficulty | DieLabel::Complication(..) => false,
            _ => true,
        };
        let mut means: Vec<String> =
            self.pool.iter().filter(is_telling).map(|it| presenter.label(self.who, it)).collect();
        means.retain(|label| !label.is_empty());
        means.dedup();
        means
    }
}

/// Why a pool changed, each time that it did.
fn changes_of<'a>(pool: Id, events: &'a [&WordedEvent]) -> impl Iterator<Item = &'a PoolCause> {
    events.iter().filter_map(move |worded| match worded.event.cortex()? {
        Event::Pool { mark, cause, .. } if mark.id == pool => Some(cause),
        _ => None,
    })
}

impl Presenter<'_> {
    /// "Wen beats Greaves with Fly, 15 to 12, high stakes; takes Scorched d6".
    pub(crate) fn contest_summary(self, roll: &[&WordedEvent]) -> Option<Summary> {
        let record = ContestRecord::of(roll)?;
        let (mut recovery, mut high_stakes, mut afterthought) = (None, None, None);
        for worded in roll {
            match &worded.event {
                table::Event::Cortex(Event::Recovering { who, complication }) => {
                    recovery = Some((*who, complication));
                }
                table::Event::Cortex(Event::HighStakes { high_stakes: said }) => {
                    high_stakes = Some(said)
                }
                table::Event::Cortex(Event::Changed { rerolled, .. }) => {
                    afterthought = Some(if *rerolled { "rerolled" } else { "corrected" });
                }
                table::Event::Cortex(Event::Dropped) => afterthought = Some("and nobody raises"),
                _ => {}
            }
        }
        let (teller, roll_sentence) = self.roll_sentence(&record);
        let botcher = [&record.raise, &record.stakes].into_iter().find(|it| it.is_botch());
        // Firefly has extraordinary failures, but Prime has no heroic ones.
        let winner = if record.tally.raised { &record.raise } else { &record.stakes };
        let is_great =
            record.tally.extraordinary && (winner.who == teller || !self.rulebook().is_prime());
        let remarks = [
            Some(roll_sentence),
            botcher.map(|side| match side.who {
                who if who == teller => "a botch".to_owned(),
                Some(who) => format!("a botch for {}", self.short_name(who)),
                None => "a botch for the GM".to_owned(),
            }),
            is_great.then(|| self.rulebook().edition.great_win().to_owned()),
            (!record.beaten.is_empty())
                .then(|| format!("in a contest of {} rolls", record.beaten.len() + 2)),
            recovery.map(|(who, name)| self.treatment(teller, who, name)),
            high_stakes
                .filter(|it| matches!(it, HighStakes::Both | HighStakes::Only(_)))
                .map(|it| self.high_stakes(it)),
            afterthought.map(str::to_owned),
        ];
        let text = remarks.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let mut summary =
            Summary::new(teller, text, botcher.is_some() || record.tally.extraordinary);
        for (place, worded) in roll.iter().enumerate() {
            if let Some(Event::Pool { mark, name, dice, .. }) = worded.event.cortex()
                && changes_of(mark.id, &roll[place + 1..]).next().is_none()
                && changes_of(mark.id, roll).any(|cause| *cause != PoolCause::Spent)
                && (self.is_gm() || self.is_public(*mark))
            {
                let now = if dice.is_empty() { "overcome".to_owned() } else { in_a_row(dice) };
                summary.add_remark(worded, &format!("{} is {now}", self.thing(*mark, name)));
            }
            match self.contest_outcome(&worded.event) {
                Some((who, predicate)) => summary.add(self, worded, who, &predicate),
                None => summary.add_status(self, worded),
            }
        }
        Some(summary)
    }

    /// Who did what, with what and by how much, told from the side of whoever acts and has a name.
    fn roll_sentence(
        self,
        ContestRecord { stakes, raise, tally, .. }: &ContestRecord<'_>,
    ) -> (Who, String) {
        let name = |who: Who| {
            let mob = [stakes, raise]
                .into_iter()
                .find(|it| it.who == who)
                .and_then(|it| it.mob_name(self));
            mob.or(who.map(|who| self.short_name(who))).unwrap_or("The GM".to_owned())
        };
        let with = |side: &SideRecord<'_>| {
            side.means(self).first().map(|it| format!(" with {it}")).unwrap_or_default()
        };
        let Some(total) = tally.total else {
            let (who, means) = (stakes.who, with(stakes));
            return (who, format!("{} sets the stakes at {}{means}", name(who), tally.stakes));
        };
        let (side, verb) = match (raise.who, stakes.who, tally.raised) {
            (Some(_), foe @ Some(_), true) => (raise, format!("beats {}", name(foe))),
            (Some(_), foe @ Some(_), false) => (raise, format!("loses to {}", name(foe))),
            (None, Some(_), true) => (stakes, "is overcome".to_owned()),
            (None, Some(_), false) => (stakes, "holds out".to_owned()),
            (_, None, true) => (raise, "succeeds".to_owned()),
            (_, None, false) => (raise, "fails".to_owned()),
        };
        let (own, other) =
            if side.who == raise.who { (total, tally.stakes) } else { (tally.stakes, total) };
        (side.who, format!("{} {verb}{}, {own} to {other}", name(side.who), with(side)))
    }

    fn treatment(self, teller: Who, patient: Id, complication: &Name) -> String {
        let ailment = self.ailment(patient, complication, None);
        if teller == Some(patient) {
            format!("to recover from {ailment}")
        } else {
            format!("for {} to recover from {ailment}", self.short_name(patient))
        }
    }

    /// What the event leaves behind, and for whom. Points and kept dice show in the totals.
    fn contest_outcome(self, event: &table::Event) -> Option<(Id, String)> {
        let table::Event::Cortex(event) = event else { return None };
        Some(match *event {
            Event::Hero { who, die, .. } => (who?, format!("spends a hero {die}")),
            Event::Yielded { who, .. } => (who?, "gives in".to_owned()),
            Event::HeroBanked { who, die } => (who, format!("banks a hero {die}")),
            Event::Jinx { bearer, ref complication, die, .. } => {
                (bearer, format!("takes {}", self.ailment(bearer, complication, Some(die))))
            }
            Event::Stayed { who, bearer, ref complication, die } => {
                let ailment = self.ailment(bearer, complication, Some(die));
                if who == bearer {
                    (who, format!("stays in with {ailment}"))
                } else {
                    (bearer, format!("takes {ailment} to keep {} in", self.short_name(who)))
                }
            }
            Event::Opportunity { bearer: Some(who), complication: ref name, die, .. }
            | Event::Opportunity { who, complication: ref name, die, .. }
            | Event::Complication { who, ref name, die, .. } => {
                let verb = if die.is_some() { "now has" } else { "is rid of" };
                (who, format!("{verb} {}", self.ailment(who, name, die)))
            }
            Event::Asset { who, ref name, die, .. } => {
                (who, format!("gains {} {die}", self.part(who, name)))
            }
            Event::Triggered { who, ref name, .. } if self.reads_rolls(who) => {
                (who, format!("uses {}", self.part(who, name)))
            }
            Event::Triggered { who, .. } => (who, "uses a trigger".to_owned()),
            _ => return None,
        })
    }
}
