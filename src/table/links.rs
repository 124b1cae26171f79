//! Keeping `[[links]]` in step with the names of what they lead to.

use super::{Campaign, Character, Event, Id, Name, Text, pages, prose};

/// Follows each character, page or prepared scene that an action has renamed.
pub(super) fn follow_renames(campaign: &mut Campaign, events: &[Event]) {
    for event in events {
        match event {
            Event::Renamed { who, from } => {
                if let Some(to) = campaign.characters.get(*who).map(|it| it.name().clone()) {
                    follow(campaign, from, &to, |_| true);
                }
            }
            Event::ThingRenamed { mark, from, to } => {
                let page = campaign.pages.get_mut(mark.id);
                if let Some(shown) = page.and_then(|page| page.shown.as_mut()) {
                    shown.title = pages::title_apart(to);
                }
                if campaign.pages.get(mark.id).is_some() || campaign.plans.get(mark.id).is_some() {
                    follow(campaign, from, to, |_| true);
                }
            }
            _ => {}
        }
    }
}

/// Leads links to `from` to the new name, unless something else still has the old one. Only the
/// texts of what it `applies_to` are changed.
pub(super) fn follow(
    campaign: &mut Campaign,
    from: &Name,
    to: &Name,
    applies_to: impl Fn(Id) -> bool,
) {
    let pages = campaign.pages.iter().map(|page| &page.title);
    let scenes = campaign.plans.iter().map(|plan| &plan.title);
    if campaign
        .characters
        .iter()
        .map(Character::name)
        .chain(pages)
        .chain(scenes)
        .any(|it| it.is(from))
    {
        return;
    }
    let names = [(&**from, &**to)];
    relink(
        campaign.pages.iter_mut().filter(|page| applies_to(page.id)).map(|page| &mut page.text),
        &names,
    );
    relink(
        campaign
            .plans
            .iter_mut()
            .filter(|plan| applies_to(plan.id))
            .flat_map(|plan| plan.texts_mut()),
        &names,
    );
    // Sheets are shared between copies of the campaign until they are touched.
    let has_links = |it: &&Character| {
        applies_to(it.id) && it.profile.notes.iter().any(|notes| notes.contains("[["))
    };
    for who in campaign.characters.iter().filter(has_links).map(|it| it.id).collect::<Vec<Id>>() {
        relink(campaign.characters.get_mut(who).and_then(|it| it.profile.notes.as_mut()), &names);
    }
}

/// `names` has each old name with its new one.
pub(super) fn relink<'t>(texts: impl IntoIterator<Item = &'t mut Text>, names: &[(&str, &str)]) {
    // A link could not hold these, and what spilled out of it might be shown.
    let fits = |name: &str| !name.contains(['[', ']', '|', '#', '^', '/', '\\']);
    let renamed = |old: &str| {
        names.iter().find(|(from, to)| Name::same(from, old) && fits(to)).map(|it| it.1)
    };
    for text in texts {
        if let Some(new) = prose::relinked(text, renamed).and_then(|it| Text::new(&it).ok()) {
            *text = new;
        }
    }
}
