//! What a new campaign needs of a game.

pub(crate) trait GameSample {
    fn sample(&self) -> Sample;
}

/// A campaign that is ready to play.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub title: &'static str,
    /// The commands that build it.
    pub script: &'static str,
    /// The episode that the script takes in.
    pub prep: &'static str,
}
