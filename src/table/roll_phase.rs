//! The part that an event plays in a roll.

/// What an event has to do with a roll. It decides which roll's id the event is saved with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RollPhase {
    /// Begins a roll, unless its entry has begun one already.
    Opens,
    Continues,
    Closes,
    /// Belongs to the open roll even in an entry of its own, unless it comes of an event there that
    /// does not.
    Sequel,
    /// Goes with picking up the dice, so it never belongs to a roll that its entry has closed.
    Prelude,
    /// Belongs to a roll only if that roll is in its entry.
    Incident,
    Apart,
}
