//! What a rewind leaves alone.
//!
//! Invariant: it gives no secret away, and leaves the safety tools as they are.

use crate::table::{Campaign, Character, Clue, Draft, Page, Plan, Presence};

/// The campaign as it was `then`, keeping today's secrets, safety lists, house rules and perhaps
/// prep.
pub fn rewound(now: &Campaign, mut then: Campaign, keeps_prep: bool) -> Campaign {
    then.safety.clone_from(&now.safety);
    then.house_rules.clone_from(&now.house_rules);
    then.spotlight.opted_out.clone_from(&now.spotlight.opted_out);
    if keeps_prep {
        keep_prep(now, &mut then);
    }
    then.keep_secrets_of(now);
    then
}

fn keep_prep(now: &Campaign, then: &mut Campaign) {
    for later in now.characters.iter() {
        if let Some(character) = then.characters.get_mut(later.id) {
            character.keep_prep_of(later);
        }
    }
    then.story.next_time.clone_from(&now.story.next_time);
    let is_cast = |it: &Character| now.plans.iter().any(|plan| plan.cast.contains(&it.id));
    let is_unmet = |it: &&Character| {
        let is_prep = it.profile.hidden || (is_cast(it) && !it.role().is_open());
        is_prep && then.characters.get(it.id).is_none()
    };
    let unmet: Vec<Character> = now.characters.iter().filter(is_unmet).cloned().collect();
    for mut character in unmet {
        if !character.profile.hidden {
            // A character whom a prepared scene brought on goes back to their prepared, hidden
            // state.
            Draft { profile: character.profile, stats: character.stats, .. } =
                Draft::copy_of(&character);
            character.profile.hidden = true;
        }
        let is_taken = |name: &_| then.characters.iter().any(|it| it.name().is(name));
        character.profile.name = character.name().numbered(is_taken);
        (character.profile.presence, character.profile.waits_in) = (Presence::Offstage, None);
        let counters = now.counters.iter().filter(|it| it.owner == Some(character.id));
        counters.for_each(|it| then.counters.put(it.clone()));
        then.characters.put(character);
    }
    then.tables.clone_from(&now.tables);
    then.sources = now.sources.iter().map(|source| source.rewound(now, then)).collect();
    // Pages keep their text, but what was shown of them goes back to what it was.
    let pages = now.pages.iter().map(|page| Page {
        shown: then.pages.get(page.id).and_then(|it| it.shown.clone()),
        ..page.clone()
    });
    then.pages = pages.collect();
    for plan in now.plans.iter() {
        let old = then.plans.get(plan.id);
        // An import may have reworded a clue since it was found.
        let found = |clue: &Clue| {
            let mut were_found = old?.clues.iter().filter(|it| it.found.is_some());
            were_found.find(|it| it.text == clue.text || it.found == clue.found)?.found.clone()
        };
        let clues = plan.clues.iter().map(|it| Clue { found: found(it), ..it.clone() }).collect();
        let (played, told) = old.map_or((false, None), |it| (it.played, it.told.clone()));
        let (played_in, met) = old.map_or((None, None), |it| (it.played_in, it.met.clone()));
        let pictured = old.and_then(|it| it.pictured);
        then.plans.put(Plan { clues, pictured, played, played_in, met, told, ..plan.clone() });
    }
    then.drop_what_dangles();
}
