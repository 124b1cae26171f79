//! What is a Cortex game's own in each export.

mod page;
mod rolls;
mod sheet;
mod story;

use super::{Cortex, Member, import::Sets};
use crate::{
    campaign::view::{Presenter, WordedEvent},
    exchange::export::{
        csv_row::CsvRow,
        game::GameExport,
        html_parts::SheetBlock,
        sheet_lines::Lines,
        telling::{Occasion, Telling},
    },
    table::{Character, Id, Packs},
};
use page::finish_page;
use rolls::roll_rows;
use sheet::{write_sheet, write_standing};
use story::{opponents, telling};

impl GameExport for Cortex {
    fn telling(&self, presenter: Presenter<'_>, occasion: Occasion<'_>) -> Option<Telling> {
        Some(telling(presenter, occasion.worded.event.cortex()?, occasion))
    }

    fn opponents(&self, event: &crate::table::Event) -> Vec<Id> {
        event.cortex().map(opponents).unwrap_or_default()
    }

    fn roll_rows(&self, presenter: Presenter<'_>, roll: &[&WordedEvent]) -> Vec<CsvRow> {
        roll_rows(presenter, roll)
    }

    fn has_effect_dice(&self) -> bool {
        self.is_prime()
    }

    fn finish_page(&self, blocks: &mut Vec<SheetBlock>, packs: &Packs, character: &Character) {
        if let Ok(member) = character.cortex() {
            finish_page(blocks, member.sheet, character.role(), &self.rulebook(packs));
        }
    }

    fn write_stats(
        &self,
        lines: &mut Lines,
        packs: &Packs,
        character: &Character,
        mobs: &mut Vec<Id>,
    ) {
        let Ok(Member { sheet, standing, .. }) = character.cortex() else { return };
        mobs.extend(sheet.mob.filter(|mob| !mobs.contains(mob)));
        lines.list("Mob", mobs.iter().position(|&it| Some(it) == sheet.mob).map(|it| it + 1));
        let sets = Sets::new(self.rulebook(packs));
        write_sheet(lines, sheet, &sets);
        write_standing(lines, standing, &sets.book, character.is_player());
    }
}
