//! Telling whether a heading that no file has brought in is at the table already.

use std::collections::HashSet;

use super::{PrepPart, Source, fingerprints::Fingerprints, merge::Merge, thing::Thing};
use crate::table::{Campaign, Id};

pub struct Namesakes {
    /// What any file has brought in.
    imported: HashSet<Id>,
    /// The cast of those of the file's scenes that an earlier release brought in. Their sheets are
    /// the file's, however they now differ.
    cast: HashSet<Id>,
}

impl Namesakes {
    pub fn new<'a>(campaign: &Campaign, new_parts: impl Iterator<Item = &'a PrepPart>) -> Self {
        let imported = campaign.sources.iter().flat_map(Source::things).collect();
        let namesakes = Self { imported, cast: HashSet::new() };
        let scenes = new_parts.filter(|part| matches!(part, PrepPart::Scene(_)));
        let plans = scenes.filter_map(|scene| campaign.plans.get(namesakes.find(campaign, scene)?));
        let cast = plans.flat_map(|plan| plan.cast.iter().copied());
        let cast = cast.filter(|who| !namesakes.imported.contains(who)).collect();
        Self { cast, ..namesakes }
    }

    /// A namesake is another thing, unless it is plainly this one: a character or a table that does
    /// not differ, or what an earlier release brought in without remembering from where.
    pub fn find(&self, campaign: &Campaign, part: &PrepPart) -> Option<Id> {
        let title = part.title();
        let namesakes: Vec<Id> = match part {
            PrepPart::Character(..) => campaign
                .characters
                .iter()
                .filter(|it| it.name().is(title))
                .map(|it| it.id)
                .collect(),
            PrepPart::Table(table) => {
                let same =
                    campaign.tables.iter().find(|it| it.name.is(title) && it.rows == table.rows);
                return same.map(|it| it.id);
            }
            PrepPart::Page { .. } => {
                campaign.pages.iter().filter(|it| it.title.is(title)).map(|it| it.id).collect()
            }
            PrepPart::Scene(_) => {
                campaign.plans.iter().filter(|it| it.title.is(title)).map(|it| it.id).collect()
            }
        };
        namesakes.into_iter().find(|&id| {
            let nothing = Fingerprints::default();
            let mut merge = Merge::new(&nothing);
            let mut thing = Thing::of(campaign, id);
            // Moving it to another section or act does not count as changing it.
            match &mut thing {
                Some(Thing::Page(page)) => page.section = None,
                Some(Thing::Scene(plan)) => plan.act = None,
                _ => {}
            }
            let is_merged = thing.is_some_and(|mut thing| thing.merge(&mut merge, part).is_ok());
            let Merge { shared, taken, own, overruled, .. } = merge;
            is_merged
                && match part {
                    PrepPart::Character(..) => {
                        self.cast.contains(&id) || overruled == 0 && (own == 0 || taken == 0)
                    }
                    _ => !self.imported.contains(&id) && (shared > 0 || own + taken == 0),
                }
        })
    }
}
