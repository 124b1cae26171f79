//! A Firefly roll and turn order as an audience sees them.

use super::{Choice, DieView, Figures, Offer, Presenter, RollView, SideView, TurnView, plural};
use crate::rules::{
    Die, Game, Id,
    firefly::{
        self, Contest, ContestOdds, DieSource, FaceUse, Move, Peril, Pool, PoolDie, PoolItem,
        PoolOdds, Position, RecoveryResult, Score, Shown, Side, Stance, Table, Who,
    },
    odds::{Chance, Distribution},
};

/// Stand-ins for the odds of raising until someone has a pool of their own to go by.
const USUAL_POOLS: [&[Die]; 3] =
    [&[Die::D6, Die::D6], &[Die::D8, Die::D8, Die::D6], &[Die::D10, Die::D10, Die::D8]];

impl<'a> Presenter<'a> {
    pub(super) fn contest(self, table: &'a Table, contest: &Contest) -> RollView {
        let look =
            Position { table, cast: &self.campaign.characters, house: &self.campaign.house_rules };
        let tally = contest.tally(look.house);
        let recovery = contest.recovery.as_ref().map(|it| {
            if self.sees(it.who) {
                format!("recovery from {}", it.complication)
            } else {
                "recovery".to_owned()
            }
        });
        let peril = (!matches!(contest.peril, Peril::Unsaid | Peril::Nobody))
            .then(|| self.peril(&contest.peril));
        let victims = contest.sides().filter_map(|(end, _)| look.victim(end));
        let victims = victims.map(|who| format!("{} would be Taken Out", self.name(who)));
        RollView {
            caption: recovery.into_iter().chain(peril).collect::<Vec<_>>().join(", "),
            sides: contest.sides().map(|(end, side)| self.side(end, side)).collect(),
            verdict: self.verdict(contest, tally),
            notes: self.mending(contest, tally).into_iter().chain(victims).collect(),
            figures: Figures::Firefly { tally, opportunities: look.opportunities() },
            odds: if tally.total.is_none() && self.shows_odds() {
                self.odds_to_raise(contest)
            } else {
                Vec::new()
            },
            choices: self.choices(look, contest, tally),
        }
    }

    pub(super) fn turn(self, table: &Table) -> Option<TurnView> {
        let (order, cast) = (table.turn.as_ref()?, &self.campaign.characters);
        let seen = cast.iter().filter(|it| self.sees(it.id));
        Some(TurnView {
            round: order.round,
            fight: order.fight,
            current: order.current.map(|who| self.name(who).to_owned()),
            waiting: order
                .waiting(cast)
                .into_iter()
                .filter(|&who| self.sees(who))
                .map(|who| self.name(who).into())
                .collect(),
            turns: seen.filter_map(|it| Some((it.id, order.turn_of(it, cast)?))).collect(),
        })
    }

    pub(super) fn turn_order(self) -> Option<TurnView> {
        if let Game::Firefly(table) = &self.campaign.game { self.turn(table) } else { None }
    }

    pub(super) fn peril(self, peril: &Peril) -> String {
        match peril {
            Peril::Unsaid | Peril::Nobody => "no high stakes".to_owned(),
            Peril::Both => "high stakes".to_owned(),
            Peril::Only(named) => {
                let names: Vec<&str> =
                    named.iter().map(|who| who.map_or("the GM", |who| self.name(who))).collect();
                format!("high stakes for {}", names.join(" and "))
            }
        }
    }

    /// The pool's dice, with their faces if those are known, and what was called out if not.
    pub(super) fn dice(self, side: &Side) -> (Vec<DieView>, Option<String>) {
        let mut faces = side.faces().into_iter();
        let view = |it: &PoolDie| DieView {
            die: it.die,
            label: self.label(side.who, it),
            face: faces.next(),
        };
        let mut dice: Vec<DieView> = side.pool.iter().map(view).collect();
        dice.extend(side.heroes.iter().map(|&(die, face)| DieView {
            die,
            label: "hero".to_owned(),
            face: Some((face, if face == 1 { FaceUse::Jinx } else { FaceUse::Counts })),
        }));
        let Shown::Called(call) = &side.shown else { return (dice, None) };
        let mut called = vec![format!("called {}", call.total)];
        called.extend((call.jinxes > 0).then(|| plural(call.jinxes, "jinx", "jinxes")));
        called.extend(call.highest.map(|die| format!("highest {die}")));
        called.extend(call.kept.iter().map(|face| format!("kept {face}")));
        (dice, Some(called.join(", ")))
    }

    fn side(self, end: Stance, side: &Side) -> SideView {
        let (dice, called) = self.dice(side);
        SideView {
            who: side.who.filter(|&who| self.sees(who)),
            name: self.roller(side.who).to_owned(),
            verb: if end == Stance::Stakes { "sets" } else { "raises" }.to_owned(),
            total: Some(side.total()),
            dice,
            called,
            real: side.real,
        }
    }

    /// What settling a recovery would do.
    fn mending(self, contest: &Contest, tally: Score) -> Option<String> {
        let (recovery, actor) =
            (contest.recovery.as_ref().filter(|it| self.sees(it.who))?, contest.raise.as_ref()?);
        let harm = firefly::standing(self.campaign.characters.get(recovery.who)?)
            .complication(&recovery.complication)?;
        let result = match RecoveryResult::of(actor, tally.raised) {
            RecoveryResult::Eased if harm.die > Die::D6 => {
                format!("step back to {}", harm.die.back()?)
            }
            RecoveryResult::Gone | RecoveryResult::Eased => "be gone".to_owned(),
            RecoveryResult::Worse(steps) => match harm.die.up_by(steps) {
                Some(die) => format!("step up to {die}, for {}", plural(steps, "jinx", "jinxes")),
                None => format!("step past d12, and {} be Taken Out", self.name(recovery.who)),
            },
            RecoveryResult::Same => return None,
        };
        Some(format!("{} would {result}", harm.name))
    }

    fn verdict(self, contest: &Contest, tally: Score) -> String {
        let Some((actor, total)) = contest.raise.as_ref().zip(tally.total) else {
            let needed = (2..).find(|&total| {
                Score::new(tally.stakes, Some(total), &self.campaign.house_rules).raised
            });
            return format!("{} or more raises the stakes", needed.unwrap_or(tally.stakes));
        };
        let (name, margin) = (self.roller(actor.who), total.abs_diff(tally.stakes));
        let verdict = match (tally.raised, margin) {
            _ if actor.is_botch() => format!("{name} botches"),
            (true, 0) => format!("{name} wins the tie"),
            (true, _) => format!("{name} wins by {margin}"),
            (false, 0) => "A tie: the stakes hold".to_owned(),
            (false, _) => format!("{name} loses by {margin}"),
        };
        if tally.extraordinary { format!("{verdict}: extraordinary") } else { verdict }
    }

    /// Each crew member's chance with their last pool. Only open sheets go into it.
    fn odds_to_raise(self, contest: &Contest) -> Vec<(String, Chance)> {
        let (cast, stakes) =
            (&self.campaign.characters, Distribution::certain(contest.stakes.total()));
        let chance = |dice| {
            ContestOdds::new(&PoolOdds::new(dice).totals(), &stakes, &self.campaign.house_rules).win
        };
        let crew =
            cast.at_table().filter(|it| Some(it.id) != contest.stakes.who).filter_map(|crew| {
                let last = &firefly::standing(crew).last_pool;
                let picks = last
                    .iter()
                    .map(|name| PoolItem::from(DieSource::Trait(crew.id, name.clone())))
                    .collect();
                let pool = Pool { who: Some(crew.id), picks, triggers: Vec::new() }
                    .dice(cast, &[])
                    .ok()?;
                let dice: Vec<Die> = pool.iter().map(|it| it.die).collect();
                (!dice.is_empty()).then(|| (format!("{}'s last pool", crew.name()), chance(dice)))
            });
        let usual = USUAL_POOLS.map(|dice| {
            (dice.iter().map(Die::to_string).collect::<Vec<_>>().join(" "), chance(dice.into()))
        });
        crew.take(4).chain(usual).take(4).collect()
    }

    fn choices(self, look: Position<'_>, contest: &Contest, tally: Score) -> Vec<Choice> {
        let is_crew = |end| contest.side(end).is_some_and(|side| !side.is_gm(look.cast));
        // Small letters belong to the crew; between two crew members, or none, to the actor.
        let first =
            if contest.raise.is_none() || (is_crew(Stance::Stakes) && !is_crew(Stance::Raise)) {
                Stance::Stakes
            } else {
                Stance::Raise
            };
        let mut choices = Vec::new();
        if contest.raise.is_none() {
            choices.push(Choice::new(Offer::Raise, "raise", Vec::new()));
        }
        for it in look.moves() {
            let (end, choice) = self.choice(look, contest, tally, it);
            choices.extend(choice.map(|choice| Choice {
                second:
                    end.is_some_and(|end| {
                        end != first || (!is_crew(end) && contest.raise.is_none())
                    }),
                players: choice.offer != Offer::Jinx
                    && choice.among.iter().all(|who| who.is_some_and(|it| self.is_open(it))),
                ..choice
            }));
        }
        choices.sort_by_key(|choice| choice.second);
        if !contest.stayed {
            let high = !matches!(contest.peril, Peril::Unsaid | Peril::Nobody);
            let (offer, label) =
                if high { (Offer::Low, "low stakes") } else { (Offer::High, "high stakes") };
            choices.push(Choice::new(offer, label, Vec::new()));
        }
        let settle = if contest.raise.is_some() { "settle" } else { "drop the stakes" };
        choices.push(Choice::new(Offer::Settle, settle, Vec::new()));
        choices
    }

    /// A move in words, unless it would tell this audience about someone or something hidden.
    fn choice(
        self,
        look: Position<'_>,
        contest: &Contest,
        tally: Score,
        it: Move,
    ) -> (Option<Stance>, Option<Choice>) {
        let roller = |end| contest.side(end).and_then(|side| side.who);
        let seen = |ids: Vec<Id>| -> Vec<Who> {
            ids.into_iter().filter(|&who| self.sees(who)).map(Some).collect()
        };
        let short = |end| roller(end).map_or("GM", |who| self.short_name(who));
        let (end, offer, label, among) = match it {
            Move::Keep { end, face } => {
                let after = face.map(|face| (face, tally.plus(end, face, look.house)));
                let label = match after {
                    Some((face, after)) => {
                        let total = if end == Stance::Stakes {
                            after.stakes
                        } else {
                            after.total.unwrap_or(0)
                        };
                        let result = match after.winner() {
                            None => "",
                            Some(winner) if winner != end => ", still loses",
                            _ if tally.winner() != Some(end) => ", wins",
                            _ if after.extraordinary && !tally.extraordinary => ", extraordinary",
                            _ => ", still wins",
                        };
                        format!("{} keeps the {face}: {total}{result}", short(end))
                    }
                    None => format!("{} keeps another die", short(end)),
                };
                let among = Some(roller(end)).filter(|who| who.is_none_or(|who| self.sees(who)));
                (Some(end), Offer::Keep, label, Vec::from_iter(among))
            }
            Move::Hero { end, dice } => {
                let best = dice.iter().copied().max().unwrap_or(Die::D4);
                let odds = tally
                    .total
                    .filter(|_| self.shows_odds())
                    .map(|_| tally.chance_with_hero(end, best, look.house));
                let odds = odds.map(|chance| format!(": {chance} wins")).unwrap_or_default();
                let among =
                    roller(end).filter(|&who| self.reads(who)).into_iter().map(Some).collect();
                (Some(end), Offer::Hero, format!("{} rolls hero {best}{odds}", short(end)), among)
            }
            Move::Trigger { end, triggers } => {
                let names: Vec<&str> = triggers.iter().map(|name| &**name).collect();
                let among =
                    roller(end).filter(|&who| self.reads(who)).into_iter().map(Some).collect();
                (
                    Some(end),
                    Offer::Trigger,
                    format!("{} uses {}", short(end), names.join(" or ")),
                    among,
                )
            }
            Move::Jinx { end, bearers } => {
                let label = match contest.side(end) {
                    Some(side) if side.is_botch() => format!("name {}'s botch", short(end)),
                    Some(side) if side.jinxes() > 1 => {
                        format!("buy {}'s {} jinxes", short(end), side.jinxes())
                    }
                    _ => format!("buy {}'s jinx", short(end)),
                };
                (Some(end), Offer::Jinx, label, seen(bearers))
            }
            Move::Opportunity { buyers } => {
                (None, Offer::Opportunity, "buy an opportunity".to_owned(), seen(buyers))
            }
            Move::Stay { bearers, die } => {
                let name = bearers.first().map_or("", |&who| self.short_name(who));
                let label = format!(
                    "{name} stays in{}",
                    die.map(|die| format!(" at {die}")).unwrap_or_default()
                );
                (None, Offer::Stay, label, seen(bearers))
            }
            Move::Fall { candidates } => {
                let among =
                    Some(seen(candidates)).filter(|among| among.len() > 1).unwrap_or_default();
                (None, Offer::Fall, "pick who falls".to_owned(), among)
            }
        };
        (end, (!among.is_empty()).then(|| Choice::new(offer, label, among)))
    }
}
