//! What the exports need of a game.

use super::{
    csv_row::CsvRow,
    html_parts::SheetBlock,
    sheet_lines::Lines,
    telling::{Occasion, Telling},
};
use crate::{
    campaign::view::{Presenter, WordedEvent},
    table::{Character, Event, Id, Packs},
};

pub(crate) trait GameExport {
    /// `None` unless the event is this game's own.
    fn telling(&self, presenter: Presenter<'_>, occasion: Occasion<'_>) -> Option<Telling>;
    /// Whoever takes a side in the event, and so has to be known to the reader.
    fn opponents(&self, event: &Event) -> Vec<Id>;
    fn roll_rows(&self, presenter: Presenter<'_>, roll: &[&WordedEvent]) -> Vec<CsvRow>;
    /// For dice that fall outside a roll.
    fn check_row(&self, _presenter: Presenter<'_>, _told: &WordedEvent) -> Option<CsvRow> {
        None
    }
    /// Whether its rolls have a column for them.
    fn has_effect_dice(&self) -> bool {
        false
    }
    fn finish_page(&self, blocks: &mut Vec<SheetBlock>, packs: &Packs, character: &Character);
    /// `mobs` are those met so far, which are numbered in that order.
    fn write_stats(
        &self,
        lines: &mut Lines,
        packs: &Packs,
        character: &Character,
        mobs: &mut Vec<Id>,
    );
}
