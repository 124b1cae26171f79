//! The four kinds of thing that a heading can become, handled alike.

use super::{PrepPart, fingerprints::Fingerprints, merge::Merge};
use crate::table::{
    Campaign, Character, Draft, Event, Id, Name, Page, Plan, Result, Role, RuleSet, StoryEvent,
    links,
    tables::{self, NewTable, RollTable},
};

/// A copy of something in the campaign, to merge into.
#[derive(Clone, PartialEq)]
pub enum Thing {
    Character(Box<Character>),
    Table(RollTable),
    Page(Page),
    Scene(Box<Plan>),
}

pub fn fingerprints(part: &PrepPart, rules: RuleSet) -> Result<Fingerprints> {
    let nothing = Fingerprints::default();
    let mut merge = Merge::new(&nothing);
    match part {
        PrepPart::Character(draft, _) => {
            let mut blank = Draft::new(part.title().clone(), Role::Major, rules);
            merge.character(&mut blank.profile, &mut blank.stats, draft)?;
        }
        PrepPart::Table(table) => merge_table(&mut merge, &mut Vec::new(), table),
        PrepPart::Page { section, text, picture, .. } => {
            merge.picture(&mut None, picture);
            merge.value("section", &mut None, section.clone());
            merge.text("page", &mut None, Some(text))?;
        }
        PrepPart::Scene(scene) => {
            merge.scene(&mut Plan::new(Id::default(), scene.title.clone()), scene)?;
            scene.cast.iter().for_each(|casting| _ = merge.is_new("cast", casting));
        }
    }
    Ok(merge.fingerprints())
}

/// Rows have to fit together, so a table is one or the other's, whole.
fn merge_table(merge: &mut Merge<'_>, rows: &mut Vec<tables::TableRow>, theirs: &NewTable) {
    let mut merged = rows.clone();
    merge.list("row", &mut merged, theirs.rows.clone(), |one, other| one == other);
    if merged != *rows {
        rows.clone_from(&theirs.rows);
    }
}

impl Thing {
    pub fn of(campaign: &Campaign, id: Id) -> Option<Self> {
        let character = campaign.characters.get(id).map(|it| Self::Character(Box::new(it.clone())));
        character
            .or_else(|| campaign.pages.get(id).cloned().map(Self::Page))
            .or_else(|| campaign.plans.get(id).map(|plan| Self::Scene(Box::new(plan.clone()))))
            .or_else(|| campaign.tables.get(id).cloned().map(Self::Table))
    }

    /// What the GM's log says when it has been changed.
    pub fn changed(&self) -> Event {
        match self {
            Self::Character(character) => Event::Annotated { who: character.id },
            Self::Table(RollTable { name, rows, .. }) => {
                Event::Table { name: name.clone(), rows: rows.len(), replaced: None }
            }
            Self::Page(page) => StoryEvent::Wrote { title: page.title.clone() }.into(),
            Self::Scene(plan) => Event::Planned { title: plan.title.clone() },
        }
    }

    pub fn relink(&mut self, names: &[(&str, &str)]) {
        match self {
            _ if names.is_empty() => {}
            Self::Character(character) => links::relink(character.profile.notes.iter_mut(), names),
            Self::Page(page) => links::relink([&mut page.text], names),
            Self::Scene(plan) => links::relink(plan.texts_mut(), names),
            Self::Table(_) => {}
        }
    }

    pub fn merge(&mut self, merge: &mut Merge<'_>, part: &PrepPart) -> Result {
        match (self, part) {
            (Self::Character(ours), PrepPart::Character(draft, _)) if !ours.role().is_open() => {
                merge.character(&mut ours.profile, &mut ours.stats, draft)?
            }
            (Self::Table(ours), PrepPart::Table(table)) => {
                merge_table(merge, &mut ours.rows, table);
                ours.dice = if ours.rows == table.rows { table.dice } else { ours.dice };
            }
            (Self::Page(ours), PrepPart::Page { section, text, picture, .. }) => {
                merge.picture(&mut ours.picture, picture);
                merge.value("section", &mut ours.section, section.clone());
                let mut merged = Some(ours.text.clone());
                merge.text("page", &mut merged, Some(text))?;
                ours.text = merged.unwrap_or(text.clone());
            }
            (Self::Scene(ours), PrepPart::Scene(scene)) => merge.scene(ours, scene)?,
            _ => {}
        }
        Ok(())
    }
}

/// What a scene has gained that only starting it puts on the table.
pub fn added_since(campaign: &Campaign, old: &Plan) -> Vec<Name> {
    let Some(plan) = campaign.plans.get(old.id) else { return Vec::new() };
    let traits = plan.traits.iter().filter(|it| !old.traits.contains(it)).map(|it| &it.name);
    let clocks = plan.clocks.iter().filter(|it| !old.clocks.contains(it)).map(|it| &it.name);
    let clocks = clocks.filter(|name| !campaign.clocks.iter().any(|it| it.name.is(name)));
    let pools = plan.pools.iter().filter(|it| !old.pools.iter().any(|old| old.name.is(&it.name)));
    let timed = plan.timed.iter().filter(|_| plan.timed != old.timed).map(|it| &it.name);
    let cast = plan.cast.iter().filter(|who| !old.cast.contains(who));
    let cast = cast.filter_map(|&who| name_of(campaign, who));
    traits.chain(clocks).chain(pools.map(|it| &it.name)).chain(timed).chain(cast).cloned().collect()
}

pub fn name_of(campaign: &Campaign, id: Id) -> Option<&Name> {
    let character = campaign.characters.get(id).map(Character::name);
    character
        .or_else(|| campaign.pages.get(id).map(|page| &page.title))
        .or_else(|| campaign.plans.get(id).map(|plan| &plan.title))
        .or_else(|| campaign.tables.get(id).map(|table| &table.name))
}
