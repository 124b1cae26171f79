//! Where an export turns to whichever game the campaign plays.

use super::{
    csv_row::CsvRow,
    html_parts::SheetBlock,
    sheet_lines::Lines,
    telling::{Occasion, Telling},
};
use crate::{
    campaign::view::{Presenter, WordedEvent},
    games::{cortex, xx24},
    table::{Character, Event, Id, Packs, RuleSet, Stats},
};

/// `None` for an event that both games share.
pub fn telling(presenter: Presenter<'_>, occasion: Occasion<'_>) -> Option<Telling> {
    match &occasion.told.event {
        Event::Cortex(event) => Some(cortex::export::telling(presenter, event, occasion)),
        Event::Xx24(event) => Some(xx24::export::telling(presenter, event, occasion)),
        _ => None,
    }
}

/// Whoever takes a side in the event, and so has to be known to the reader.
pub fn opponents(event: &Event) -> Vec<Id> {
    match event {
        Event::Cortex(event) => cortex::export::opponents(event),
        Event::Xx24(event) => Vec::from_iter(xx24::export::opponent(event)),
        _ => Vec::new(),
    }
}

pub fn roll_rows(presenter: Presenter<'_>, rules: RuleSet, roll: &[&WordedEvent]) -> Vec<CsvRow> {
    match rules {
        RuleSet::Firefly => cortex::export::roll_rows(presenter, roll),
        RuleSet::Xx24 => Vec::from_iter(xx24::export::roll_row(presenter, roll)),
    }
}

pub fn check_row(presenter: Presenter<'_>, told: &WordedEvent) -> Option<CsvRow> {
    let Event::Xx24(event) = &told.event else { return None };
    xx24::export::check_row(presenter, event, &told.line)
}

pub fn finish_page(blocks: &mut Vec<SheetBlock>, character: &Character) {
    match &character.stats {
        Stats::Cortex { sheet, .. } => cortex::export::finish_page(blocks, sheet),
        Stats::Xx24 { standing, .. } => {
            blocks.extend(xx24::export::advances(standing).filter(|_| character.is_player()));
        }
    }
}

/// `mobs` are those met so far, which are numbered in that order.
pub fn write_stats(lines: &mut Lines, packs: &Packs, character: &Character, mobs: &mut Vec<Id>) {
    match &character.stats {
        Stats::Cortex { sheet, standing } => {
            mobs.extend(sheet.mob.filter(|mob| !mobs.contains(mob)));
            lines.list("Mob", mobs.iter().position(|&it| Some(it) == sheet.mob).map(|it| it + 1));
            cortex::export::write_sheet(lines, sheet);
            cortex::export::write_standing(lines, standing, character.is_player());
        }
        Stats::Xx24 { sheet, standing } => {
            xx24::export::write_sheet(lines, packs, sheet, character.role().is_ship());
            xx24::export::write_standing(lines, packs, standing, character.is_player());
        }
    }
}
