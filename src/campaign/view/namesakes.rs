//! Numbering namesakes for players, who must not be able to count those that are hidden.

use std::collections::{BTreeSet, HashMap};

use crate::table::{Campaign, Name, spelling};

/// For each name, the numbers that only hidden characters have had.
pub struct Namesakes(HashMap<String, Vec<u32>>);

impl Namesakes {
    pub fn of(campaign: &Campaign) -> Self {
        let mut hidden = HashMap::<String, BTreeSet<u32>>::new();
        let (unseen, seen): (Vec<_>, Vec<_>) =
            campaign.characters.iter().partition(|it| it.profile.hidden);
        let departed = campaign.departed.iter().filter(|it| it.hidden).map(|it| &it.name);
        let names: Vec<_> =
            unseen.iter().map(|it| it.name()).chain(departed).map(Name::stem_and_number).collect();
        // Copies stand together, so a crowd's name is spelt once.
        for crowd in names.chunk_by(|(one, _), (other, _)| one == other) {
            let numbers = crowd.iter().map(|(_, number)| number);
            hidden.entry(spelling(crowd[0].0)).or_default().extend(numbers);
        }
        // Someone in sight may have the name of one who has left.
        if campaign.departed.iter().any(|it| it.hidden) {
            for (stem, number) in seen.iter().map(|it| it.name().stem_and_number()) {
                hidden.entry(spelling(stem)).and_modify(|numbers| _ = numbers.remove(&number));
            }
        }
        Self(
            hidden
                .into_iter()
                .map(|(stem, numbers)| (stem, numbers.into_iter().collect()))
                .collect(),
        )
    }

    /// The name that a new character needs, for players to read it as this one.
    pub fn name_shown_as(&self, shown: &Name) -> Name {
        let (stem, number) = shown.stem_and_number();
        let hidden = self.0.get(&spelling(stem)).filter(|_| number > 1).into_iter().flatten();
        let past_hidden =
            hidden.fold(number, |free, &taken| free.saturating_add((taken <= free).into()));
        match Name::new(stem) {
            Ok(stem) if past_hidden != number => stem.with_number(past_hidden),
            _ => shown.clone(),
        }
    }

    pub fn public_name(&self, name: &Name) -> Name {
        let (stem, number) = name.stem_and_number();
        if number == 1 {
            return name.clone();
        }
        let hidden = self
            .0
            .get(&spelling(stem))
            .map_or(0, |numbers| numbers.partition_point(|&it| it < number));
        match Name::new(stem) {
            Ok(stem) if hidden > 0 => stem.with_number(number - hidden as u32),
            _ => name.clone(),
        }
    }
}
