//! A Cortex roll as an audience sees it.

use super::{effects::effect_words, events::in_beats};
use crate::{
    campaign::view::{DieView, Figures, Mood, Odds, Presenter, RollView, SideView, Terms},
    games::cortex::{
        self, Contest, ContestOdds, DieLabel, DieSource, HighStakes, Piece, Pool, PoolDie,
        PoolItem, PoolOdds, Position, RecoveryResult, Score, Shown, Side, Stance, State, Timing,
        phrase,
    },
    table::{
        Die, FaceUse, HouseRules, Id, Name, Who,
        odds::{Chance, Distribution},
    },
};

/// Stand-ins for the odds of raising until someone has a pool of their own to go by.
const USUAL_POOLS: [&[Die]; 3] =
    [&[Die::D6, Die::D6], &[Die::D8, Die::D8, Die::D6], &[Die::D10, Die::D10, Die::D8]];

impl Presenter<'_> {
    pub(crate) fn contest(self, table: &State, contest: &Contest) -> RollView {
        let position = Position::new(table, &self.campaign.characters, &self.campaign.house_rules);
        let tally = contest.tally(position.house);
        let recovery = contest.recovery.as_ref().map(|it| {
            if self.sees(it.who) {
                format!("recovery from {}", it.complication)
            } else {
                "recovery".to_owned()
            }
        });
        let high_stakes =
            contest.is_high_for_anyone().then(|| self.high_stakes(&contest.high_stakes));
        let victims: Vec<_> = contest.sides().filter_map(|(end, _)| position.victim(end)).collect();
        let warnings = victims.iter().map(|&who| {
            format!("{} would be {}", self.victim(who), Terms::of(self.campaign.rules()).out)
        });
        // The verdict tells only of a raise that botches.
        let setter = &contest.stakes;
        let botch = setter.is_botch().then(|| format!("{} botches", self.roller(setter.who)));
        let odds = (tally.total.is_none() && self.shows_odds())
            .then(|| self.odds_to_raise(position, contest));
        let mood = self.mood(contest, tally);
        RollView {
            caption: recovery
                .into_iter()
                .chain(
                    (contest.answers > 0 || contest.answering.is_some()).then(|| "contest".into()),
                )
                .chain(high_stakes)
                .chain(contest.buys_time.then(|| "buying time".into()))
                .collect::<Vec<_>>()
                .join(", "),
            sides: contest.sides().map(|(end, side)| self.side(end, side)).collect(),
            headline: headline(tally, mood),
            verdict: self.verdict(contest, tally, position.house),
            has_verdict: tally.total.is_some(),
            mood,
            notes: botch
                .into_iter()
                .chain(self.treatment_result(position, contest))
                .chain(self.aims(position))
                .chain(self.sequels(position, contest, tally))
                .chain(warnings)
                .collect(),
            needs_settling: !victims.is_empty() || self.aims_to_take_out(position),
            figures: Figures::Cortex { tally, opportunities: position.opportunities() },
            odds: odds.map(Odds::Chances),
            choices: self.cortex_choices(position, contest),
        }
    }

    /// What a die stands for, or nothing if that is not to be told.
    pub fn label(self, roller: Who, die: &PoolDie) -> String {
        match &die.label {
            DieLabel::Difficulty => self.rulebook().difficulty(die.die).to_owned(),
            DieLabel::Scene(mark, name) | DieLabel::Pool(mark, name)
                if self.is_gm() || self.is_public(*mark) =>
            {
                self.thing(*mark, name).to_owned()
            }
            DieLabel::Trait(owner, name)
                if !self.reads_rolls(*owner) && !self.is_common(*owner, name) =>
            {
                String::new()
            }
            DieLabel::Trait(owner, name) | DieLabel::Complication(owner, name)
                if self.sees(*owner) =>
            {
                let name = self.part(*owner, name);
                if roller == Some(*owner) {
                    name.to_string()
                } else {
                    format!("{}'s {name}", self.name(*owner))
                }
            }
            DieLabel::Extra(owner) if self.sees(*owner) => self.name(*owner).into(),
            _ => String::new(),
        }
    }

    /// Whether everyone has traits such as this, so that its name gives nothing away.
    fn is_common(self, owner: Id, logged: &Name) -> bool {
        let name = self.part(owner, logged);
        let sheet = cortex::member(&self.campaign.characters, owner).ok().map(|it| it.sheet);
        let book = self.rulebook();
        let set = sheet.and_then(|sheet| book.set(&sheet.find(&name)?.set));
        book.listed(&name).is_some() || set.is_some_and(|set| set.is_common())
    }

    /// A mob's first member has no number, so its bare name would read as the whole mob.
    fn victim(self, who: Id) -> String {
        match self.seen_mob(who).filter(|it| it.is_active()).count() {
            size @ 2.. => format!("{} (one of {size})", self.name(who)),
            _ => self.name(who).into(),
        }
    }

    fn mood(self, contest: &Contest, tally: Score) -> Mood {
        let is_ours = |side: &Side| side.who.is_some_and(|who| self.is_open(who));
        match contest.raise.as_ref().map(is_ours) {
            Some(raises) if raises == is_ours(&contest.stakes) => Mood::Neutral,
            Some(raises) if raises == tally.raised => Mood::Good,
            Some(_) => Mood::Bad,
            None => Mood::Neutral,
        }
    }

    pub(super) fn high_stakes(self, high_stakes: &HighStakes) -> String {
        match high_stakes {
            HighStakes::Unsaid | HighStakes::Nobody => "no high stakes".to_owned(),
            HighStakes::Both | HighStakes::Only(_) => {
                format!("high stakes{}", self.for_whom(high_stakes))
            }
        }
    }

    /// " for Ada", if the stakes are high only for some.
    pub(super) fn for_whom(self, high_stakes: &HighStakes) -> String {
        let HighStakes::Only(named) = high_stakes else { return String::new() };
        let names: Vec<_> =
            named.iter().map(|who| who.map_or("the GM".into(), |who| self.name(who))).collect();
        format!(" for {}", names.join(" and "))
    }

    /// The pool's dice, with their faces if those are known, and what was called out if not.
    pub(super) fn dice(self, side: &Side) -> (Vec<DieView>, Option<String>) {
        let one = if self.rulebook().is_prime() { FaceUse::Hitch } else { FaceUse::Jinx };
        let worded = |(face, worth)| (face, if worth == FaceUse::Jinx { one } else { worth });
        let mut faces = side.faces().into_iter().map(worded);
        let view = |it: &PoolDie| DieView {
            die: it.die,
            label: self.label(side.who, it),
            face: faces.next(),
        };
        let mut dice: Vec<DieView> = side.pool.iter().map(view).collect();
        dice.extend(side.heroes.iter().map(|&(die, face)| DieView {
            die,
            label: "hero".to_owned(),
            face: Some((face, if face == 1 { one } else { FaceUse::Counts })),
        }));
        let Shown::Called(call) = &side.shown else { return (dice, None) };
        let mut called = vec![format!("called {}", call.total)];
        called.extend((call.jinxes > 0).then(|| self.jinxes(call.jinxes)));
        called.extend(call.effects.iter().map(|die| format!("effect {die}")));
        called.extend(call.highest.map(|die| format!("highest {die}")));
        called.extend(call.kept.iter().map(|face| format!("kept {face}")));
        (dice, Some(called.join(", ")))
    }

    fn side(self, end: Stance, side: &Side) -> SideView {
        let (dice, called) = self.dice(side);
        SideView {
            who: side.who.filter(|&who| self.sees(who)),
            name: self.roller(side.who).into(),
            verb: if end == Stance::Stakes { "sets" } else { "raises" }.to_owned(),
            total: Some(side.total()),
            dice,
            called,
        }
    }

    /// What settling would do by the triggers that wait for it, and to the time that is left.
    fn sequels(self, position: Position<'_>, contest: &Contest, tally: Score) -> Vec<String> {
        let known = contest.sides().filter(|(_, side)| side.who.is_some_and(|who| self.reads(who)));
        let due = known.flat_map(|(end, side)| side.due(end, tally));
        let due =
            due.filter(|it| it.recipient.into_iter().chain([it.bearer]).all(|who| self.reads(who)));
        let due = due.map(|it| {
            let piece = Piece { when: Timing::Now, whose: Default::default(), ..it.piece.clone() };
            format!("{} would {}", self.name(it.bearer), phrase([&piece]))
        });
        let time = position.table.timed.as_ref().zip(position.beats_after());
        let time = time
            .map(|(timed, beats)| format!("{} would have {} left", timed.name, in_beats(beats)));
        due.chain(time).collect()
    }

    /// What settling a recovery would do.
    fn treatment_result(self, position: Position<'_>, contest: &Contest) -> Option<String> {
        let patient = contest.recovery.as_ref().map(|it| it.who).filter(|&who| self.sees(who))?;
        let (harm, result) = position.recovery()?;
        let result = match result {
            RecoveryResult::Eased if harm.die > Die::D6 => {
                format!("step back to {}", harm.die.back()?)
            }
            RecoveryResult::Gone | RecoveryResult::Eased => "be gone".to_owned(),
            RecoveryResult::Worse(steps) => match harm.die.up_by(steps) {
                Some(die) => format!("step up to {die}, for {}", self.jinxes(steps)),
                None => format!(
                    "step past d12, and {} be {}",
                    self.name(patient),
                    Terms::of(self.campaign.rules()).out
                ),
            },
            RecoveryResult::Same => return None,
        };
        Some(format!("{} would {result}", harm.name))
    }

    fn verdict(self, contest: &Contest, tally: Score, house: &HouseRules) -> String {
        let Some((actor, total)) = contest.raise.as_ref().zip(tally.total) else {
            let needed = (2..).find(|&total| Score::new(tally.stakes, Some(total), house).raised);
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
        let holder = self.roller(contest.stakes.who);
        match tally.effect {
            Some(effect) if tally.raised => format!("{verdict}, with {}", effect_words(effect)),
            Some(effect) => format!("{verdict}. {holder} has {}", effect_words(effect)),
            None if tally.extraordinary => {
                format!("{verdict}: {}", self.rulebook().edition.great_win())
            }
            None => verdict,
        }
    }

    /// Each crew member's chance with their last pool. Only open sheets go into it.
    fn odds_to_raise(self, position: Position<'_>, contest: &Contest) -> Vec<(String, Chance)> {
        let (cast, stakes) =
            (&self.campaign.characters, Distribution::certain(contest.stakes.total()));
        let chance = |hand: PoolOdds| {
            ContestOdds::new(&hand.totals(), &stakes, &self.campaign.house_rules).win
        };
        if let Some(behind) = contest.answering.as_ref().filter(|side| !side.pool.is_empty()) {
            return vec![(
                format!("{}'s last pool", self.roller(behind.who)),
                chance(PoolOdds::of(&behind.pool)),
            )];
        }
        let crew =
            cast.at_table().filter(|it| Some(it.id) != contest.stakes.who).filter_map(|crew| {
                let last = &crew.cortex().ok()?.standing.last_pool;
                let picks = last
                    .iter()
                    .map(|name| PoolItem::from(DieSource::Trait(crew.id, name.clone())))
                    .collect();
                let pool =
                    Pool { who: Some(crew.id), picks, triggers: Vec::new() }.dice(position).ok()?;
                (!pool.is_empty())
                    .then(|| (format!("{}'s last pool", crew.name()), chance(PoolOdds::of(&pool))))
            });
        let usual = USUAL_POOLS.map(|dice| {
            (
                dice.iter().map(Die::to_string).collect::<Vec<_>>().join(" "),
                chance(PoolOdds::new(dice.into())),
            )
        });
        crew.take(4).chain(usual).take(4).collect()
    }
}

/// From the players' side, so that a foe's win is not cheered in large letters.
fn headline(tally: Score, mood: Mood) -> String {
    let word = match (tally.total, tally.raised, mood) {
        (None, ..) => return format!("beat {}", tally.stakes),
        (Some(0), ..) => "botch",
        (_, true, Mood::Bad) => "beaten",
        (_, false, Mood::Good) => "holds",
        (_, true, _) => "wins",
        (_, false, _) => "loses",
    };
    word.to_owned()
}
