//! Prime's effect dice: which are kept out of the total, and what they come to after a win.

use std::cmp::Reverse;

use crate::games::cortex::rules::{
    Contest, Effect, Effects, Score, Shown, Side, Stance, named_pool::largest_first,
    side::MOST_EFFECTS,
};
use crate::table::{Die, HouseRules};

impl Side {
    /// Largest first, as they were rolled. Empty if a called total did not say.
    pub fn effect_dice(&self, effects: Effects) -> Vec<Die> {
        let mut dice: Vec<Die> = match (effects, &self.shown) {
            (Effects::None, _) => return Vec::new(),
            (Effects::Fixed, _) => return vec![Die::D6; 1 + self.effect.more],
            (Effects::Dice, Shown::Called(call)) if !call.effects.is_empty() => {
                call.effects.clone()
            }
            (Effects::Dice, Shown::Called(_)) if self.spare_dice() > 0 => return Vec::new(),
            (Effects::Dice, _) => {
                self.pool.iter().filter(|it| it.is_effect).map(|it| it.die).collect()
            }
        };
        dice.sort_by_key(|&die| Reverse(die));
        if dice.is_empty() { vec![Die::D4] } else { dice }
    }

    /// The same after the side's own triggers, which step the largest.
    pub(crate) fn stepped_effects(&self, effects: Effects) -> Vec<Effect> {
        let steps = [self.effect.steps].into_iter().chain(std::iter::repeat(0));
        let dice = self.effect_dice(effects).into_iter();
        dice.zip(steps).map(|(die, steps)| Effect::from(die).stepped(steps)).collect()
    }

    /// Whether there is a die left to be one more effect.
    pub(crate) fn has_another_effect(&self, effects: Effects) -> bool {
        let kept = 1 + self.effect.more;
        kept < MOST_EFFECTS && (effects == Effects::Fixed || self.spare_dice() > kept)
    }

    /// "11, effect d8".
    pub fn pair(&self, effects: Effects) -> String {
        let dice: Vec<&str> = self.effect_dice(effects).into_iter().map(Die::word).collect();
        format!("{}, effect {}", self.total(), dice.join(" and "))
    }

    /// Whether dice of these sizes could have been kept out of a total that was called.
    pub(crate) fn could_keep(&self, total: u16, sizes: &[Die]) -> bool {
        let mut rest = largest_first(self.pool.iter().map(|it| it.die).collect());
        let has_each = sizes.iter().all(|size| {
            rest.iter().position(|die| die == size).map(|place| rest.remove(place)).is_some()
        });
        self.pool.is_empty()
            || (has_each && rest.iter().take(2).map(|die| die.sides()).sum::<u16>() >= total)
    }

    /// The side with dice of these sizes kept out of its total, if it has them.
    pub(crate) fn with_effects(&self, sizes: &[Die]) -> Option<Self> {
        let mut side = self.clone();
        side.pool.iter_mut().for_each(|die| die.is_effect = false);
        for &size in sizes {
            let lowest = side.ranked().into_iter().rfind(|&place| side.pool[place].die == size)?;
            side.pool[lowest].is_effect = true;
        }
        Some(side)
    }

    /// Every way to keep as many effect dice as the side may. Each has the `wanted` ones among them.
    pub(crate) fn ways_to_keep(&self, wanted: &[Die]) -> Vec<Self> {
        let count = self.spare_dice().min(1 + self.effect.more);
        let mut sizes = Vec::from_iter((wanted.len() <= count).then(|| wanted.to_vec()));
        for place in wanted.len()..count {
            let longer = |picked: &Vec<Die>| {
                // The rest are added from large to small, so that no way comes up twice.
                let largest = picked[wanted.len()..place].last().copied().unwrap_or(Die::D12);
                let next = Die::ALL.into_iter().filter(|&die| die <= largest);
                next.map(|die| [&picked[..], &[die]].concat()).collect::<Vec<_>>()
            };
            sizes = sizes.iter().flat_map(longer).collect();
        }
        sizes.iter().filter_map(|sizes| self.with_effects(sizes)).collect()
    }

    fn is_outdone_by(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.effect_dice(Effects::Dice), other.effect_dice(Effects::Dice));
        other.total() >= self.total()
            && ours.iter().zip(&theirs).all(|(ours, theirs)| theirs >= ours)
            && (other.total(), theirs) != (self.total(), ours)
    }
}

impl Contest {
    /// Where a roll would stand if this side set its stakes.
    pub fn opening_score(stakes: Side, effects: Effects, house: &HouseRules) -> Score {
        let mut contest = Self::new(stakes, effects);
        contest.pick_effects(house);
        contest.tally(house)
    }

    /// What the leader's effect dice come to, after every step.
    pub fn leaders_effects(&self, score: Score, house: &HouseRules) -> Vec<Effect> {
        let leader = score.winner().unwrap_or(Stance::Stakes);
        let of = |end| self.side(end).map(|side| side.stepped_effects(self.effects));
        let losers = of(leader.other()).and_then(|dice| Some(dice.first()?.die));
        let losers = losers.filter(|_| self.effects == Effects::Dice);
        let margins = [score.margin()].into_iter().chain(std::iter::repeat(0));
        let each = of(leader).into_iter().flatten().zip(margins);
        each.map(|(effect, margin)| effect.won_by(margin).against(losers, house)).collect()
    }

    /// The roll as it would stand with this side in place of its own.
    pub fn with_side(&self, end: Stance, side: Side, house: &HouseRules) -> Self {
        let mut contest = self.clone();
        contest.side_mut(end).into_iter().for_each(|old| *old = side.clone());
        contest.pick_effects(house);
        contest
    }

    /// The same if the side kept one more effect die. `None` if only its roller knows which.
    pub fn with_another_effect(&self, end: Stance, house: &HouseRules) -> Option<Self> {
        let mut side = self
            .side(end)
            .filter(|it| self.effects == Effects::Fixed || self.picks_effects(it))?
            .clone();
        side.effect.picked = side.effect_dice(Effects::Dice);
        side.effect.more += 1;
        Some(self.with_side(end, side, house))
    }

    /// Keeps out of each total the dice that its roller asked for, or else is likely to want.
    pub(crate) fn pick_effects(&mut self, house: &HouseRules) {
        for end in [Stance::Stakes, Stance::Raise] {
            let Some(side) = self.side(end).filter(|it| self.picks_effects(it)) else { continue };
            let mut ways = side.ways_to_keep(&side.effect.picked);
            if ways.is_empty() {
                // A correction or a reroll has taken away what was asked for.
                ways = side.ways_to_keep(&[]);
            }
            let best = ways.into_iter().max_by_key(|way| {
                let won = (end == Stance::Raise).then(|| self.effect_won_with(way, house));
                (won.flatten(), way.total(), way.effect_dice(Effects::Dice))
            });
            if let Some((side, best)) = self.side_mut(end).zip(best) {
                *side = best;
            }
        }
    }

    /// The other ways to keep effect dice that are not worse in both total and effect, the best
    /// total first.
    pub fn other_pairs(&self, end: Stance) -> Vec<Side> {
        let Some(side) = self.side(end).filter(|it| self.picks_effects(it)) else {
            return Vec::new();
        };
        let all = side.ways_to_keep(&[]);
        let is_worthwhile = |way: &&Side| {
            way.effect_dice(Effects::Dice) != side.effect_dice(Effects::Dice)
                && !all.iter().any(|other| way.is_outdone_by(other))
        };
        let mut ways: Vec<Side> = all.iter().filter(is_worthwhile).cloned().collect();
        ways.iter_mut().for_each(|way| way.effect.picked = way.effect_dice(Effects::Dice));
        ways.sort_by_key(|way| Reverse(way.total()));
        ways
    }

    fn picks_effects(&self, side: &Side) -> bool {
        self.effects == Effects::Dice && matches!(side.shown, Shown::Faces(_))
    }

    /// `None` if this raise does not win.
    fn effect_won_with(&self, raise: &Side, house: &HouseRules) -> Option<Die> {
        let score = Self { raise: Some(raise.clone()), ..self.clone() }.tally(house);
        score.effect.filter(|_| score.raised).map(|effect| effect.die)
    }
}
