//! Checking a whole campaign: limits, twins, and references to nobody.
//!
//! Invariant: the same check guards what the rules produce and what a file brings in.

use std::collections::HashSet;

use super::{
    Campaign, Cast, Character, HouseRule, Id, ValidationError, known, limits, spelling,
    validate::{Check, at_most, twice, unique, unique_by},
};

impl Campaign {
    pub fn validate(&self) -> Check {
        self.packs().validate(self.rules())?;
        self.validate_beside(&Cast::default())
    }

    /// The same for a changed copy of a valid campaign, whose untouched sheets need no second look.
    pub fn validate_after(&self, valid: &Self) -> Check {
        if (self.packs(), self.rules()) != (valid.packs(), valid.rules()) {
            self.packs().validate(self.rules())?;
        }
        self.validate_beside(&valid.characters)
    }

    fn validate_beside(&self, valid: &Cast) -> Check {
        at_most(self.characters.len(), limits::CHARACTERS, "characters")?;
        for (count, what) in [
            (self.clocks.len(), "clocks"),
            (self.tables.len(), "tables"),
            (self.rulings.len(), "rulings"),
            (self.safety.out_of_bounds.len(), "out_of_bounds"),
            (self.safety.off_screen.len(), "off_screen"),
        ] {
            at_most(count, limits::LIST, what)?;
        }
        at_most(self.plans.len(), limits::PLANS, "plans")?;
        at_most(self.pages.len(), limits::PAGES, "pages")?;
        at_most(self.waiting.len(), limits::SCENES - 1, "waiting")?;
        unique_ids(self.ids())?;
        unique_ids(self.amendments.iter().map(|amendment| amendment.id))?;
        if self.characters.iter().any(|it| valid.get(it.id).map(Character::name) != Some(it.name()))
        {
            unique_by(self.characters.iter().map(Character::name), "name: ", spelling)?;
        }
        unique(self.clocks.iter().map(|clock| &clock.name), "name: ")?;
        unique(self.tables.iter().map(|table| &table.name), "name: ")?;
        if let Some(rule) =
            self.house_rules.iter().find(|rule| !HouseRule::of(self.rules()).contains(rule))
        {
            return Err(ValidationError::new(
                format!("{} is a house rule of another game", rule.saved_as),
                rule.saved_as,
            ));
        }
        for character in self.characters.iter() {
            self.validate_character(character, valid).map_err(|it| it.within(character.id))?;
        }
        for clock in self.clocks.iter() {
            if !(1..=limits::SEGMENTS).contains(&clock.segments) || clock.filled > clock.segments {
                let cause =
                    format!("a clock has 1 to {} segments, and no more filled", limits::SEGMENTS);
                return Err(ValidationError::new(cause, "filled").within(clock.id));
            }
        }
        self.validate_counters()?;
        for table in self.tables.iter() {
            table.validate().map_err(|problem| problem.within(table.id))?;
        }
        for plan in self.plans.iter() {
            at_most(plan.longest_list(), limits::LIST, "traits, notes or clues")?;
            if plan.timed.as_ref().is_some_and(|it| !(1..=limits::BEATS).contains(&it.beats)) {
                let cause = format!("a timed action starts with 1 to {} beats", limits::BEATS);
                return Err(ValidationError::new(cause, "beats").within(plan.id));
            }
            known(&self.characters, plan.cast.iter().copied())
                .map_err(|problem| problem.within(plan.id))?;
        }
        self.rules().game().validate(self)
    }

    /// Gives up a roll, a turn order or a place in a plan that names someone whose arrival was lost
    /// to damage.
    pub fn drop_what_dangles(&mut self) {
        for character in self.characters.iter_mut() {
            character.profile.waits_in.take_if(|scene| self.waiting.get(*scene).is_none());
        }
        let cast = &self.characters;
        self.plans.iter_mut().for_each(|plan| plan.cast.retain(|&who| cast.get(who).is_some()));
        let game = self.rules().game();
        if game.validate(self).is_err() {
            game.drop_references(&mut self.game);
        }
    }

    fn validate_character(&self, character: &Character, valid: &Cast) -> Check {
        let name = character.name();
        if !self.rules().game().takes(&character.stats) {
            return Err(ValidationError::new(format!("{name} has another game's stats"), "stats"));
        }
        if character.profile.waits_in.is_some_and(|scene| self.waiting.get(scene).is_none()) {
            return Err(ValidationError::new(
                format!("{name} is in a scene that is not running"),
                "waits_in",
            ));
        }
        if name.is("gm") {
            return Err(ValidationError::new("no character can be called GM", "name"));
        }
        if character.profile.hidden && character.role().is_open() {
            return Err(ValidationError::new(
                format!("{name} belongs to the players, and cannot be hidden"),
                "hidden",
            ));
        }
        if valid.shares(character) {
            Ok(())
        } else {
            character.stats.engine().validate_stats(character)
        }
    }
}

fn unique_ids(mut ids: impl Iterator<Item = Id>) -> Check {
    let mut seen = HashSet::new();
    match ids.find(|&id| !seen.insert(id)) {
        Some(id) => Err(twice(format!("the id {id} is used twice"), format!("id: \"{id}\""))),
        None => Ok(()),
    }
}
