//! How often something may be asked for: a burst, and then a steady trickle.

use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub struct Pace {
    pub burst: u32,
    pub then_every: Duration,
}

pub(super) struct Allowance {
    pace: Pace,
    /// When the whole burst will be there again.
    rested_at: Instant,
}

impl Allowance {
    pub fn new(pace: Pace, now: Instant) -> Self {
        Self { pace, rested_at: now }
    }

    /// False if there is none left, which costs nothing.
    pub fn spend(&mut self, now: Instant) -> bool {
        let rested_at = self.rested_at.max(now) + self.pace.then_every;
        let is_allowed = rested_at <= now + self.pace.then_every * self.pace.burst;
        if is_allowed {
            self.rested_at = rested_at;
        }
        is_allowed
    }

    pub fn refund(&mut self) {
        self.rested_at = self.rested_at.checked_sub(self.pace.then_every).unwrap_or(self.rested_at);
    }

    pub fn is_rested(&self, now: Instant) -> bool {
        self.rested_at <= now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_followed_by_a_trickle_and_rest_does_not_pile_up() {
        let (start, second) = (Instant::now(), Duration::from_secs(1));
        let mut allowance = Allowance::new(Pace { burst: 3, then_every: second }, start);
        let mut granted =
            |after| (0..10).filter(|_| allowance.spend(start + second * after)).count();
        assert_eq!([granted(0), granted(0), granted(1), granted(3), granted(60)], [3, 0, 1, 2, 3]);
    }
}
