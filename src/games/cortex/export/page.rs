//! A Cortex sheet on the printable page.

use crate::{
    exchange::export::html_parts::{Escaped, SheetBlock, small},
    games::cortex::{
        FireflySet, Rulebook, Sheet, Trigger,
        view::{trigger_tags, trigger_workings},
    },
    table::{PartKind, Role},
};

/// Sets out the triggers and distinctions, and says what a trait that is left out rolls.
pub fn finish_page(blocks: &mut [SheetBlock], sheet: &Sheet, role: Role, book: &Rulebook) {
    let is_whole = match book.is_prime() {
        true => matches!(role, Role::Player | Role::Major),
        false => sheet.of_kind(FireflySet::Attribute).next().is_some(),
    };
    for block in blocks {
        let Some((part, first)) = &block.first else { continue };
        match (part, sheet.find(first).and_then(|it| book.set(&it.set))) {
            (PartKind::Trigger, _) => {
                (block.items, block.is_run) = (sheet.triggers.iter().map(on_page).collect(), false);
            }
            (PartKind::Trait, Some(set)) if set.hinder => block.is_run = false,
            (PartKind::Trait, Some(set)) if is_whole => {
                let has_others = set.open || set.traits.iter().any(|it| sheet.find(it).is_none());
                let others = |die| format!("<small>any other</small> <b class=\"die\">{die}</b>");
                block.items.extend(set.untrained.filter(|_| has_others).map(others));
            }
            _ => {}
        }
    }
}

fn on_page(trigger: &Trigger) -> String {
    let text =
        trigger.text.as_ref().map(|text| format!("<br>{}", Escaped(text))).unwrap_or_default();
    let does = trigger_workings(trigger).filter(|_| trigger.does.is_corrected);
    let tags = small(&[trigger_tags(trigger), Vec::from_iter(does)].concat().join(", "));
    format!(
        "{} <b>{}</b>{tags}{text}",
        if trigger.locked { "○" } else { "●" },
        Escaped(&trigger.name)
    )
}
