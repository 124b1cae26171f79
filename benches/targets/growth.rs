//! What a long log costs in play: the same table after 100,000 entries and after 100.

use anyhow::Result;

use crate::{
    campaigns::{Length, Library},
    report::{Row, Target},
    response::act,
    timing::medians,
};

pub fn play(library: &Library) -> Result<Vec<Row>> {
    let (long, short) =
        (library.played(Length::HundredThousand)?, library.played(Length::Hundred)?);
    let opening = medians(51, |_| {
        let long = long.open()?.first_frame;
        Ok([long, short.open()?.first_frame])
    })?;
    let (mut one, mut other) = (long.play()?, short.play()?);
    let acting = long.saving(102, || {
        medians(101, |round| Ok([act(&mut one, round)?, act(&mut other, round)?]))
    })?;
    let row = |what, times| Row::new(what, times, "100 entries", Target::Times(1.5));
    Ok(vec![
        row("100,000 entries: start to first frame", opening),
        row("100,000 entries: one action", acting),
    ])
}
