//! Bringing the campaign in step with a file, one heading at a time.

use std::{collections::HashSet, sync::Arc};

use super::{
    Embedded, Fate, HeadingKind, PrepChange, PrepPart, Prepared, SceneDraft, Source,
    casting::{self, Parts},
    fingerprints::Fingerprints,
    merge::Merge,
    namesakes::Namesakes,
    source::Entry,
    thing::{Thing, added_since, fingerprints, name_of},
};
use crate::table::{
    Campaign, Clue, Dice, Draft, Event, Id, Name, Plan, Refusal, Result, Role, Transaction, limits,
    links, pages, plans, roster, tables::NewTable, tools,
};

struct Importer<'a, 't> {
    campaign: &'a mut Campaign,
    tx: &'a mut Transaction<'t>,
    namesakes: Namesakes,
    /// What the file calls each thing that goes by another name at the table, and that name.
    aliases: Vec<(Name, Name)>,
    /// What the file's stat blocks and pages became.
    sheets: Vec<(Name, Id)>,
    pages: Vec<(Name, Id)>,
    /// Those who may have lost their parts.
    replaced: Parts,
}

pub fn import(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    Prepared { origin, parts, .. }: Prepared,
) -> Result<Vec<PrepChange>> {
    let prints = parts
        .iter()
        .map(|part| fingerprints(part, campaign.rules()))
        .collect::<Result<Vec<_>>>()?;
    let known = origin.among(campaign, &parts, &prints);
    let spared = if known.is_none() { origin.spared(campaign) } else { Vec::new() };
    let mut source = match known {
        Some(known) => known.clone(),
        None => {
            let name = parts.first().map_or(Name::fixed("Prep"), |part| part.title().clone());
            let (path, digest, choices, entries) = Default::default();
            Source { id: tx.fresh_id(), name, path, digest, choices, entries }
        }
    };
    let pairs = source.pair(campaign, &parts, &prints);
    let running: Vec<Plan> =
        campaign.plans.iter().filter(|plan| campaign.is_running(plan.id)).cloned().collect();
    let new_parts = parts.iter().zip(&pairs).filter(|(_, pair)| pair.is_none());
    let namesakes = Namesakes::new(campaign, new_parts.map(|(part, _)| part));
    let mut importer = Importer::new(campaign, tx, &source, namesakes);
    let mut old: Vec<Option<Entry>> = source.entries.iter().cloned().map(Some).collect();
    let mut order: Vec<usize> = (0..parts.len()).collect();
    order.sort_by_key(|&place| parts[place].kind());
    let mut entries = Vec::new();
    let mut changes: Vec<PrepChange> =
        parts.iter().map(|part| PrepChange::new(part.kind(), part.title(), Fate::New)).collect();
    let mut renames = Vec::new();
    for place in order {
        let (part, before) = (&parts[place], pairs[place].and_then(|at| old[at].take()));
        let (entry, fate) = importer.take(part, prints[place].clone(), before.as_ref())?;
        changes[place].fate = fate;
        if let Some(started) = running.iter().find(|plan| plan.id == entry.thing) {
            changes[place].waiting = added_since(importer.campaign, started);
        }
        if let Some(before) = before.filter(|before| before.title != entry.title) {
            renames.push((place, before));
        }
        entries.push(entry);
    }
    let in_file = entries.len();
    // Scenes go first, as they hold on to characters and pages.
    for entry in old.into_iter().flatten().rev() {
        // A piece that was pasted says nothing of the rest of its file.
        let fate =
            if origin.name.is_some() { importer.remove(&entry)? } else { Some(Fate::Unchanged) };
        // A heading that has become something else has not left the file.
        let is_recast = || parts.iter().any(|part| part.title().is(&entry.title));
        if fate == Some(Fate::Kept) || fate == Some(Fate::Removed) && !is_recast() {
            changes
                .extend(fate.clone().map(|fate| PrepChange::new(entry.kind, &entry.title, fate)));
        }
        entries.extend(matches!(fate, Some(Fate::Kept | Fate::Unchanged)).then_some(entry));
    }
    entries[in_file..].reverse();
    // The file's own links are for its writer to change.
    let own: HashSet<Id> = entries.iter().map(|entry| entry.thing).collect();
    for (place, before) in renames {
        let title = &changes[place].title;
        if importer.rename(&before, title) {
            links::follow(importer.campaign, &before.title, title, |id| !own.contains(&id));
        }
        changes[place].fate = Fate::Renamed(before.title);
    }
    casting::dismiss(importer.campaign, importer.tx, &importer.replaced)?;
    entries.sort_by_key(|entry| entry.kind);
    source.entries = Arc::new(entries);
    if origin.name.is_some() || source.digest.is_empty() {
        source.name = origin.name.unwrap_or(source.name);
        source.choices = origin.choices;
    }
    if origin.path.is_some() || source.path.is_none() {
        for other in campaign.sources.iter_mut().filter(|other| other.path == origin.path) {
            other.path = None;
        }
        (source.path, source.digest) = (origin.path, origin.digest);
    }
    campaign.sources.put(source);
    changes.extend(spared);
    Ok(changes)
}

impl<'a, 't> Importer<'a, 't> {
    pub(super) fn new(
        campaign: &'a mut Campaign,
        tx: &'a mut Transaction<'t>,
        source: &Source,
        namesakes: Namesakes,
    ) -> Self {
        let aliases = source.entries.iter().filter_map(|entry| {
            let name = name_of(campaign, entry.thing).filter(|name| !name.is(&entry.title))?;
            Some((entry.title.clone(), name.clone()))
        });
        let (aliases, (sheets, pages, replaced)) = (aliases.collect(), Default::default());
        Self { campaign, tx, namesakes, aliases, sheets, pages, replaced }
    }

    fn take(
        &mut self,
        part: &PrepPart,
        prints: Fingerprints,
        before: Option<&Entry>,
    ) -> Result<(Entry, Fate)> {
        let (title, kind) = (part.title().clone(), part.kind());
        let (handouts, cast) = Default::default();
        let fresh = Entry {
            kind,
            title,
            thing: Id::default(),
            prints: Fingerprints::default(),
            handouts,
            cast,
        };
        let mut entry = Entry { title: fresh.title.clone(), ..before.cloned().unwrap_or(fresh) };
        let namesake = || self.namesakes.find(self.campaign, part);
        let fate = match before.map(|before| before.thing).or_else(namesake) {
            Some(id) if name_of(self.campaign, id).is_none() => Fate::LeftOut,
            Some(id) => {
                entry.thing = id;
                self.update(part, &mut entry, &prints)?
            }
            None => self.create(part, &mut entry)?,
        };
        match kind {
            HeadingKind::Character => self.sheets.push((entry.title.clone(), entry.thing)),
            HeadingKind::Page => self.pages.push((entry.title.clone(), entry.thing)),
            _ => {}
        }
        Ok((Entry { prints, ..entry }, fate))
    }

    fn create(&mut self, part: &PrepPart, entry: &mut Entry) -> Result<Fate> {
        let (campaign, tx) = (&mut *self.campaign, &mut *self.tx);
        entry.thing = match part.clone() {
            PrepPart::Character(draft, count) => {
                *plans::add_unseen(campaign, tx, vec![*draft; count])?
                    .first()
                    .ok_or(Refusal::Gone)?
            }
            PrepPart::Table(table) => {
                if campaign.tables.len() >= limits::LIST {
                    return Err(Refusal::Limit { what: "tables", most: limits::LIST });
                }
                let name =
                    table.name.numbered(|name| campaign.tables.iter().any(|it| it.name.is(name)));
                tools::keep_tables(campaign, tx, vec![NewTable { name, ..table }])?;
                campaign.tables.last().ok_or(Refusal::Gone)?.id
            }
            PrepPart::Page { title, section, text, picture } => {
                let id = pages::add(campaign, tx, title, section, text)?;
                campaign.pages.get_mut(id).ok_or(Refusal::Gone)?.picture = picture.found().cloned();
                id
            }
            PrepPart::Scene(scene) => {
                let picture = scene.picture.found().cloned();
                let SceneDraft {
                    title, act, aloud, text, clues, traits, clocks, pools, timed, ..
                } = *scene;
                let clues = clues.into_iter().map(|text| Clue { text, found: None }).collect();
                let blank = Plan::new(plans::fresh_id(campaign, tx)?, title.clone());
                let id = blank.id;
                campaign.plans.put(Plan {
                    act,
                    aloud,
                    picture,
                    text,
                    clues,
                    traits,
                    clocks,
                    pools,
                    timed,
                    ..blank
                });
                tx.log(Event::Planned { title });
                id
            }
        };
        if matches!(part, PrepPart::Scene(_)) || !self.aliases.is_empty() {
            let mut thing = Thing::of(self.campaign, entry.thing).ok_or(Refusal::Gone)?;
            self.finish(&mut thing, part, entry)?;
            self.put(thing);
        }
        let name =
            name_of(self.campaign, entry.thing).filter(|name| *name != part.title()).cloned();
        self.aliases.extend(name.clone().map(|name| (part.title().clone(), name)));
        Ok(name.map_or(Fate::New, Fate::Numbered))
    }

    fn update(
        &mut self,
        part: &PrepPart,
        entry: &mut Entry,
        prints: &Fingerprints,
    ) -> Result<Fate> {
        let cast = &self.campaign.characters;
        let mob = cast.get(entry.thing).map(|first| cast.mob(first).map(|it| it.id).collect());
        let mut fate = Fate::Unchanged;
        for id in mob.unwrap_or(vec![entry.thing]) {
            let old = Thing::of(self.campaign, id).ok_or(Refusal::Gone)?;
            let mut thing = self.as_the_file_names(old.clone());
            let base = entry.prints.clone();
            let mut merge = Merge::new(&base);
            if base != *prints {
                thing.merge(&mut merge, part)?;
            }
            self.finish(&mut thing, part, entry)?;
            if thing == old {
                continue;
            }
            fate = if merge.own > 0 { Fate::Merged } else { Fate::Changed };
            // A table that was typed over cannot be merged, so it moves aside.
            if let (Thing::Table(typed), Fate::Merged) = (old, &fate) {
                let tables = &self.campaign.tables;
                let name = typed.name.numbered(|name| tables.iter().any(|it| it.name.is(name)));
                let aside = NewTable { name, dice: typed.dice, rows: typed.rows };
                tools::keep_tables(self.campaign, self.tx, vec![aside])?;
            }
            self.tx.log(thing.changed());
            self.put(thing);
        }
        Ok(fate)
    }

    /// Gives a scene its cast and its handouts, and leads links to the names in use at the table.
    fn finish(&mut self, thing: &mut Thing, part: &PrepPart, entry: &mut Entry) -> Result {
        let names: Vec<(&str, &str)> =
            self.aliases.iter().map(|(file, table)| (&**file, &**table)).collect();
        thing.relink(&names);
        let (Thing::Scene(plan), PrepPart::Scene(scene)) = (thing, part) else { return Ok(()) };
        let mut merge = Merge::new(&entry.prints);
        let (campaign, tx) = (&mut *self.campaign, &mut *self.tx);
        let cast = casting::recast(
            campaign,
            tx,
            &mut merge,
            plan,
            &scene.cast,
            &entry.cast,
            &self.sheets,
        )?;
        if cast != entry.cast {
            self.replaced.extend(std::mem::replace(&mut entry.cast, cast));
        }
        let page = |title: &Name| self.pages.iter().find(|(own, _)| own.is(title)).map(|it| it.1);
        let handouts: Vec<Id> = scene.handouts.iter().filter_map(page).collect();
        plan.handouts.retain(|id| handouts.contains(id) || !entry.handouts.contains(id));
        for &id in handouts.iter().filter(|&&id| campaign.pages.get(id).is_some()) {
            if !entry.handouts.contains(&id) && !plan.handouts.contains(&id) {
                plan.handouts.push(id);
            }
        }
        entry.handouts = handouts;
        Ok(())
    }

    /// A link that only followed a rename is no change made at the table.
    fn as_the_file_names(&self, mut thing: Thing) -> Thing {
        let names: Vec<(&str, &str)> =
            self.aliases.iter().map(|(file, table)| (&**table, &**file)).collect();
        thing.relink(&names);
        thing
    }

    fn put(&mut self, thing: Thing) {
        match thing {
            Thing::Character(character) => self.campaign.characters.put(*character),
            Thing::Table(table) => self.campaign.tables.put(table),
            Thing::Page(page) => self.campaign.pages.put(page),
            Thing::Scene(plan) => self.campaign.plans.put(*plan),
        }
    }

    /// What has left the file leaves the campaign too, unless the table has made something of it.
    /// `None` if it has gone already.
    fn remove(&mut self, entry: &Entry) -> Result<Option<Fate>> {
        let Some(thing) = Thing::of(self.campaign, entry.thing) else { return Ok(None) };
        let (campaign, mut merge) = (&*self.campaign, Merge::new(&entry.prints));
        let is_unused = match self.as_the_file_names(thing) {
            Thing::Character(mut character) => {
                let blank = Draft::new(entry.title.clone(), Role::Major, campaign.rules());
                let is_unused = casting::is_unused(campaign, &character) && !character.is_in_mob();
                merge.character(&mut character.profile, &mut character.stats, &blank)?;
                is_unused
            }
            Thing::Table(mut table) => {
                merge.list("row", &mut table.rows, Vec::new(), |_, _| false);
                true
            }
            Thing::Page(page) => {
                merge.picture(&mut page.picture.clone(), &Embedded::Nothing);
                merge.text("page", &mut Some(page.text.clone()), None)?;
                page.title == entry.title
                    && page.shown.is_none()
                    && campaign.plans.iter().all(|plan| plan.page != Some(page.id))
            }
            Thing::Scene(mut plan) => {
                merge.scene(&mut plan, &SceneDraft::new(entry.title.clone()))?;
                let is_the_files = |who: &Id| casting::members(&entry.cast).any(|it| it == *who);
                plan.title == entry.title
                    && !plan.played
                    && plan.notes.is_empty()
                    && plan.cast.iter().all(is_the_files)
            }
        };
        let is_shared = || {
            campaign.sources.iter().flat_map(Source::things).filter(|&id| id == entry.thing).count()
                > 1
        };
        if !is_unused || merge.own > 0 || is_shared() {
            return Ok(Some(Fate::Kept));
        }
        self.replaced.extend(entry.cast.clone());
        match entry.kind {
            HeadingKind::Character => roster::remove(self.campaign, self.tx, entry.thing)?,
            _ => tools::clear(self.campaign, self.tx, entry.thing)?,
        }
        Ok(Some(Fate::Removed))
    }

    /// False if it keeps its name: one that was given at the table, or that players know someone by.
    fn rename(&mut self, before: &Entry, title: &Name) -> bool {
        let (campaign, who) = (&*self.campaign, before.thing);
        let is_as_it_was = name_of(campaign, who) == Some(&before.title);
        let Some(mut thing) = Thing::of(campaign, who).filter(|_| is_as_it_was) else {
            return false;
        };
        let is_free = |(id, name): (Id, &Name)| id == who || !name.is(title);
        match &mut thing {
            Thing::Character(character)
                if character.profile.hidden
                    && campaign.characters.iter().map(|it| (it.id, it.name())).all(is_free) =>
            {
                character.profile.name = title.clone()
            }
            Thing::Table(table)
                if campaign.tables.iter().map(|it| (it.id, &it.name)).all(is_free) =>
            {
                table.name = title.clone()
            }
            Thing::Character(_) | Thing::Table(_) => return false,
            Thing::Scene(plan) => plan.title = title.clone(),
            Thing::Page(page) => {
                if let Some(shown) = &mut page.shown {
                    shown.title.get_or_insert(before.title.clone());
                }
                page.title = title.clone();
            }
        }
        self.tx.log(thing.changed());
        self.put(thing);
        true
    }
}

pub(crate) fn take_in(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    prepared: Prepared,
) -> Result {
    import(campaign, tx, prepared).map(drop)
}

impl Prepared {
    /// What taking it in would do: to each of its parts in order, then to what has left the file.
    pub fn changes(&self, campaign: &Campaign) -> Result<Vec<PrepChange>> {
        struct Unrolled;
        impl Dice for Unrolled {
            fn roll(&mut self, _: u16) -> u16 {
                1
            }
        }
        let remembered = campaign.sources.iter().flat_map(Source::things).map(|id| id.0 + 1);
        let next_id = remembered.max().unwrap_or(0).max(campaign.next_id());
        let mut tx = Transaction { dice: &mut Unrolled, next_id, played: 0, events: Vec::new() };
        import(&mut campaign.clone(), &mut tx, self.clone())
    }
}
