//! Complications on a sheet, and Prime's stress and trauma.

use super::CortexReader;
use crate::{
    exchange::import::list::{Leftovers, ListItem},
    games::cortex::{Complication, HarmKind},
    table::{Die, Name, lexer::bare_words},
};

impl CortexReader {
    /// One that is listed as a `kind` of harm. A track with no die is clear.
    pub(super) fn harm(&mut self, kind: HarmKind, item: &ListItem) -> Leftovers {
        let book = &self.sets.book;
        let name = match &book.stress[..] {
            [only] if item.head.is_empty() && kind != HarmKind::Complication => only.clone(),
            _ => item.name()?,
        };
        let (kind, name) = match (kind, self.known_harm(&name)) {
            (HarmKind::Trauma, Some((HarmKind::Stress, track))) => (kind, kind.on(&track)),
            (_, Some(known)) => known,
            (HarmKind::Trauma, None) if !item.is_exact() && without(&name, "trauma").is_none() => {
                (kind, kind.on(&name))
            }
            _ => (kind, name),
        };
        let tags = item.tags();
        let die = match item.die {
            None if kind != HarmKind::Complication => {
                let is_clear = tags.is_empty() && bare_words(item.rest).all(|it| it == "0");
                return (is_clear && book.kind_of_harm(&name).0 == kind).then(Vec::new);
            }
            die => die.unwrap_or(Die::D6),
        };
        let is_new = self.standing.complication(&name).is_none();
        (is_new && die > Die::D4 && matches!(tags[..], [] | ["tried"])).then_some(())?;
        self.standing.complications.push(Complication { name, die, tried: !tags.is_empty(), kind });
        self.above = None;
        Some(item.leftover().into_iter().collect())
    }

    /// "Hurt", "Hurt stress" or "Hurt trauma", if the game has that track.
    pub(super) fn known_harm(&self, name: &Name) -> Option<(HarmKind, Name)> {
        let book = &self.sets.book;
        let track = |word| book.track(without(name, word)?);
        let stress = book.track(name).or_else(|| track("stress"));
        let stress = stress.map(|track| (HarmKind::Stress, track.clone()));
        stress.or_else(|| Some((HarmKind::Trauma, HarmKind::Trauma.on(track("trauma")?))))
    }
}

fn without<'n>(name: &'n str, last_word: &str) -> Option<&'n str> {
    name.rsplit_once(' ').filter(|(_, last)| last.eq_ignore_ascii_case(last_word)).map(|it| it.0)
}
