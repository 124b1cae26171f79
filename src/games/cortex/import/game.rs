//! A Cortex game, as an import calls on it.

use serde_json::Value;

use super::{CortexReader, Sets, sets::fireflys_word, toolkit, trigger};
use crate::{
    exchange::import::{
        Result, Setting, cast::CastReader, evidence::Signs, field::Field, game::GameImport,
        markup::SourceLine, stats::StatsReader, vocabulary::Vocabulary,
    },
    games::cortex::{
        Cortex, FireflySet, HarmKind, OTHER_TRAITS, Rulebook, standard_spelling, track_of,
    },
    table::{Packs, RuleSet, Stats},
};

impl GameImport for Cortex {
    fn reader(&self, setting: &Setting) -> Box<dyn StatsReader> {
        Box::new(CortexReader::new(Sets::new(self.rulebook(&setting.packs))))
    }

    fn example_sheet(&self, packs: &Packs) -> String {
        let book = self.rulebook(packs);
        let set = book.sets.iter().find(|set| set.is_common()).or(book.sets.first());
        match set.filter(|_| self.is_prime()) {
            Some(set) => format!("{}: {} d8", set.name, set.traits.first().map_or("Name", |it| it)),
            None => "Mental d8, Fly d10".to_owned(),
        }
    }

    fn vocabulary(&self, packs: &Packs) -> Vocabulary {
        Sets::new(self.rulebook(packs)).vocabulary()
    }

    fn unprovided(&self, packs: &Packs, stats: &Stats) -> Vec<String> {
        let (book, Stats::Cortex { sheet, standing }) = (self.rulebook(packs), stats) else {
            return Vec::new();
        };
        let sets = sheet.sets().into_iter();
        let sets = sets.filter(|set| book.set(set).is_none() && !set.is(OTHER_TRAITS));
        let harms = standing.complications.iter().filter_map(|harm| match harm.kind {
            kind if book.kind_of_harm(&harm.name).0 == kind => None,
            HarmKind::Stress => Some(format!("{} stress", harm.name)),
            HarmKind::Trauma => Some(format!("{} trauma", track_of(&harm.name))),
            HarmKind::Complication => None,
        });
        let unlisted = sheet.traits.iter().filter(|it| {
            let is_complete = book.set(&it.set).is_some_and(|set| set.is_common() && !set.open);
            self.is_prime() && is_complete && book.listed(&it.name).is_none()
        });
        let unlisted = unlisted.map(|it| format!("{} among its {}", it.name, it.set));
        let all = sets.map(|set| format!("set called {set}")).chain(unlisted).chain(harms);
        all.map(|it| format!("This game has no {it}; it stays on the sheet all the same")).collect()
    }

    /// Outside a Prime campaign, it is taken to be Firefly's.
    fn read_json(&self, json: &Value, cast: &mut CastReader) -> Option<Result<()>> {
        (self.is_prime() == (cast.rules == RuleSet::Cortex)).then(|| {
            let sets = Sets::new(self.rulebook(&cast.setting.packs));
            toolkit::read_json(json, self.title, &sets, cast)
        })
    }

    fn owns_field(&self, field: Field) -> bool {
        use Field::*;
        matches!(field, Distinctions | Signatures | Highlights | Points | HeroDice)
    }

    /// Such a sheet may list credits too. Any of Firefly's could be a Prime game's as well.
    fn claims(&self, signs: Signs) -> bool {
        signs.fields > 0 || signs.attributes >= 2 || (signs.skills >= 3 && signs.foreign == 0)
    }

    fn is_rating(&self, name: &str) -> bool {
        self.is_standard(name)
    }

    fn is_standard(&self, name: &str) -> bool {
        fireflys_word(name).and_then(standard_spelling).is_some()
    }

    fn is_attribute(&self, name: &str) -> bool {
        matches!(fireflys_word(name).and_then(standard_spelling), Some((FireflySet::Attribute, _)))
    }

    fn is_ship_attribute(&self, name: &str) -> bool {
        Rulebook::firefly().is_ship_trait(name)
    }

    fn mentions_rules(&self, text: &str) -> bool {
        trigger::mentions_rules(text, Rulebook::firefly())
    }

    fn is_hinder(&self, text: &str) -> bool {
        trigger::is_hinder(text)
    }

    fn starts_rule(&self, line: &SourceLine, text: &str) -> bool {
        trigger::unmarked(line, text).1.is_some()
    }
}
